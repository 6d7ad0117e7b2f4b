// Package study measures runs. [Record] keeps named series as a world steps, a
// [Sweep] runs a model over many seeds and parameters on all cores, and both
// write tidy CSV. A [Summary] describes many runs, and an [ActorTable] has a row
// for each actor.
package study

import (
	"maps"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/internal/snapshot"
)

// A Measure looks at a world and calls record with the value of each of its
// series. It must not change the world or draw on its chance. It is an error for
// two measures to give one series different values at one step.
type Measure func(w *actor.World, record func(name string, value float64))

// Counts is the [Measure] of how many actors there are of each kind.
func Counts(w *actor.World, record func(name string, value float64)) {
	census := w.Census()
	for _, kind := range slices.Sorted(maps.Keys(census)) {
		record(kind, float64(census[kind]))
	}
}

// Value returns the [Measure] of one series.
func Value(name string, value func(*actor.World) float64) Measure {
	return func(w *actor.World, record func(string, float64)) { record(name, value(w)) }
}

// A Recording is the values of some series, step by step. A series is 0 at any
// step for which it was not recorded, as a kind is before it first appears;
// [Recording.SeriesWithGaps] and a [Summary] leave such a step out instead.
//
// A recording that is given to the world's Keep is saved and restored with it.
type Recording struct {
	_      snapshot.As[Recording, *savedRecording]
	table  series.Table
	clash  error // of two measures
	choice int   // in a sweep, the index of the run's Params
}

// Record takes the measures of w now and after every step from now on. With no
// measures it takes [Counts]. It adds an AfterStep hook, so call it after the
// model has added its own. Once two measures clash over a name, the hook and
// [Recording.WriteCSV] fail.
func Record(w *actor.World, measures ...Measure) *Recording {
	r := new(Recording)
	recorder := series.NewRecorder(&r.table, measures, Counts)
	r.clash = recorder.Take(w)
	w.AfterStep(func(w *actor.World) error {
		r.clash = recorder.Take(w)
		return r.clash
	})
	return r
}

// Names returns the names of the series, in the order first recorded.
func (r *Recording) Names() (names []string) {
	for _, c := range r.table.Columns {
		names = append(names, c.Name)
	}
	return names
}

// StepNumbers returns the numbers of the steps recorded.
func (r *Recording) StepNumbers() []int { return slices.Clone(r.table.Steps) }

// Series returns a copy of a series, with a value for each of [Recording.StepNumbers],
// or nil if there is none of that name. [Recording.SeriesWithGaps] tells a gap from 0.
func (r *Recording) Series(name string) []float64 {
	if c := r.table.Find(name); c != nil {
		return slices.Clone(c.Values)
	}
	return nil
}

// SeriesWithGaps is [Recording.Series] with NaN where nothing was recorded. A series
// of [Counts] has no such gaps: it is 0 before its kind appears.
func (r *Recording) SeriesWithGaps(name string) (values []float64) {
	if c := r.table.Find(name); c != nil {
		for position := range c.Values {
			values = append(values, c.At(position))
		}
	}
	return values
}

// Last returns the latest value of a series, or 0 if there is none of that
// name. [Results.Summary] tells a gap from 0.
func (r *Recording) Last(name string) float64 {
	if c := r.table.Find(name); c != nil && len(c.Values) > 0 {
		return c.Values[len(c.Values)-1]
	}
	return 0
}
