// Package study measures runs. [Record] keeps named series as a world steps, a
// [Sweep] runs a model over many seeds and parameters on all cores, and both
// write tidy CSV.
package study

import (
	"maps"
	"slices"

	"github.com/gridworld/gridworld/actor"
)

// A Measure looks at a world and calls record with the value of each of its
// series. It must not change the world or draw on its chance.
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
// step for which it was not recorded, as a kind is before it first appears.
type Recording struct {
	steps  []int
	names  []string // in the order first recorded
	series map[string][]float64
}

// Record takes the measures of w now and after every step from now on. With no
// measures it takes [Counts]. It adds an AfterStep hook, so call it after the
// model has added its own.
func Record(w *actor.World, measures ...Measure) *Recording {
	r := new(Recording)
	r.take(w, measures)
	w.AfterStep(func(w *actor.World) error {
		r.take(w, measures)
		return nil
	})
	return r
}

func (r *Recording) take(w *actor.World, measures []Measure) {
	if len(measures) == 0 {
		measures = []Measure{Counts}
	}
	if r.series == nil {
		r.series = map[string][]float64{}
	}
	r.steps = append(r.steps, w.Steps())
	for name, values := range r.series {
		r.series[name] = append(values, 0)
	}
	for _, measure := range measures {
		measure(w, r.record)
	}
}

func (r *Recording) record(name string, value float64) {
	if r.series[name] == nil {
		r.names = append(r.names, name)
		r.series[name] = make([]float64, len(r.steps))
	}
	r.series[name][len(r.steps)-1] = value
}

// Names returns the names of the series, in the order first recorded.
func (r *Recording) Names() []string { return slices.Clone(r.names) }

// StepNumbers returns the numbers of the steps recorded.
func (r *Recording) StepNumbers() []int { return slices.Clone(r.steps) }

// Series returns a copy of a series, with a value for each of [Recording.StepNumbers],
// or nil if there is none of that name.
func (r *Recording) Series(name string) []float64 { return slices.Clone(r.series[name]) }

// Last returns the latest value of a series, or 0 if there is none of that name.
func (r *Recording) Last(name string) float64 {
	if values := r.series[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return 0
}
