package report

import (
	"maps"
	"slices"

	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/lab/internal/plots"
	"github.com/gridworld/gridworld/lab/internal/store"
)

// A course is the mean and spread of each series at each step, over some runs.
type course struct {
	schedule series.Schedule
	several  bool // runs are pooled
	steps    map[int]*pool
	isCount  map[string]bool
}

// A pool is the runs' values at one step.
type pool struct {
	counts int // the runs that count kinds
	series map[string]*pooled
}

type pooled struct {
	series.Moments
	counts int // the runs that count kinds and have this series
}

func newCourse(schedule series.Schedule, several bool) *course {
	return &course{schedule, several, map[int]*pool{}, map[string]bool{}}
}

func (c *course) add(run *store.Run) {
	counts := 0
	if run.Series.Counting {
		counts = 1
	}
	for position, step := range run.Series.Steps {
		if c.several && run.Stopped && position > 0 && !c.schedule.Includes(step) {
			continue // the runs that go on are not measured here, so the mean would leap
		}
		if c.steps[step] == nil {
			c.steps[step] = &pool{series: map[string]*pooled{}}
		}
		at := c.steps[step]
		at.counts += counts
		for _, column := range run.Series.Columns {
			if at.series[column.Name] == nil {
				at.series[column.Name] = new(pooled)
			}
			p := at.series[column.Name]
			p.Add(column.At(position))
			p.counts += counts
		}
	}
	for _, column := range run.Series.Columns {
		c.isCount[column.Name] = c.isCount[column.Name] || column.IsCount
	}
}

func (c *course) points(name string) (points []plots.Point) {
	for _, step := range slices.Sorted(maps.Keys(c.steps)) {
		var p pooled
		if found := c.steps[step].series[name]; found != nil {
			p = *found
		}
		for ; c.isCount[name] && p.counts < c.steps[step].counts; p.counts++ {
			p.Add(0)
		}
		low, high := p.Interval()
		points = append(points, plots.Point{X: float64(step), Y: p.Mean(), Low: low, High: high})
	}
	return points
}
