package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/lab/internal/plots"
	"github.com/gridworld/gridworld/lab/internal/space"
	"github.com/gridworld/gridworld/lab/internal/store"
)

// MostSeries is the number of series that one plot shows.
const MostSeries = 12

// A Plot makes the file of -plot. The number of fields that vary decides its kind.
type Plot struct {
	Title  string
	Format plots.Format
	Chosen []string // the series to show, or nil for the first few

	endings *Endings
	varying space.Axes
	course  *course // if none varies
}

// NewPlot returns the plot of some runs, which must be added to endings too.
func NewPlot(endings *Endings, schedule series.Schedule) (*Plot, error) {
	p := &Plot{endings: endings, varying: endings.Axes.Varying()}
	switch n := len(p.varying); {
	case n > 2:
		return nil, fmt.Errorf("-plot shows up to two fields that vary, and here %s do; give one a single value, or use -summary", strings.Join(p.varying.Names(), ", "))
	case n == 0 && schedule.LastOnly:
		return nil, errors.New("with no field that varies, -plot shows series over time, which -last-only does not measure")
	case n == 0:
		p.course = newCourse(schedule, endings.Runs > 1)
	}
	return p, nil
}

// Add is a [Sink].
func (p *Plot) Add(_ int, run *store.Run) error {
	if p.course != nil {
		p.course.add(run)
	}
	return nil
}

// Write draws the plot.
func (p *Plot) Write(out io.Writer) error {
	all := p.endings.Names()
	for _, name := range p.Chosen {
		if !slices.Contains(all, name) {
			return fmt.Errorf("-plot-series: no run has a series %q; they have %q", name, all)
		}
	}
	names := all
	if p.Chosen != nil {
		names = p.Chosen
	}
	if len(names) == 0 {
		return errors.New("-plot: the runs have no series; give the scene some Measures")
	}
	figure := plots.Figure{Title: p.Title, Caption: p.caption(), Format: p.Format}
	if len(names) > MostSeries {
		figure.Caption += fmt.Sprintf(" The first %d of %d series.", MostSeries, len(names))
		names = names[:MostSeries]
	}
	if len(p.varying) == 2 {
		return figure.WriteMaps(out, axisOf(p.varying[0]), axisOf(p.varying[1]), p.maps(names))
	}
	x, pointsOf := plots.Axis{Name: "step", Whole: true}, p.course.points
	if len(p.varying) == 1 {
		x, pointsOf = axisOf(p.varying[0]), p.lastPoints
	}
	var curves []plots.Curve
	for _, name := range names {
		curves = append(curves, plots.Curve{Name: name, Points: pointsOf(name)})
	}
	return figure.WriteCurves(out, x, curves)
}

func (p *Plot) caption() string {
	switch runs := p.endings.Runs; {
	case runs == 1 && len(p.varying) == 0:
		return fmt.Sprintf("One run, with seed %d.", p.endings.Seed)
	case runs == 1:
		return fmt.Sprintf("Last values of one run each, with seed %d.", p.endings.Seed)
	case len(p.varying) == 0 && len(p.endings.reasons) > 0:
		return fmt.Sprintf("Means of those of %d runs that have not stopped, with 95%% intervals.", runs)
	case len(p.varying) == 0:
		return fmt.Sprintf("Means of %d runs, with 95%% intervals.", runs)
	case len(p.varying) == 1:
		return fmt.Sprintf("Last values: means of %d runs, with 95%% intervals.", runs)
	default:
		return fmt.Sprintf("Last values: means of %d runs.", runs)
	}
}

// inOrder returns the indices of an axis's values, with numbers rising.
func inOrder(a space.Axis) []int {
	order := make([]int, len(a.Values))
	for i := range order {
		order[i] = i
	}
	if a.IsNumber() {
		slices.SortFunc(order, func(i, j int) int { return cmp.Compare(number(a.Values[i]), number(a.Values[j])) })
	}
	return order
}

func number(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64)
	return x
}

func axisOf(a space.Axis) plots.Axis {
	axis := plots.Axis{Name: a.Name, Help: a.Help, Whole: true, Named: !a.IsNumber()}
	for _, i := range inOrder(a) {
		x := number(a.Values[i])
		axis.Values = append(axis.Values, a.Values[i])
		axis.Whole, axis.Named = axis.Whole && x == math.Trunc(x), axis.Named || math.IsInf(x, 0)
	}
	return axis
}

func (p *Plot) lastPoints(name string) (points []plots.Point) {
	named := axisOf(p.varying[0]).Named
	for place, combination := range inOrder(p.varying[0]) {
		s, x := p.endings.Summary(combination, name), float64(place)
		if !named {
			x = number(p.varying[0].Values[combination])
		}
		points = append(points, plots.Point{X: x, Y: s.Mean, Low: s.Low, High: s.High})
	}
	return points
}

func (p *Plot) maps(names []string) (maps []plots.Map) {
	across, up := inOrder(p.varying[0]), inOrder(p.varying[1])
	for _, name := range names {
		m := plots.Map{Name: name}
		for _, row := range up {
			for _, col := range across {
				m.Cells = append(m.Cells, p.endings.Summary(col*len(up)+row, name).Mean)
			}
		}
		maps = append(maps, m)
	}
	return maps
}
