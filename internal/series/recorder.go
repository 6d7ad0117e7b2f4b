package series

import (
	"fmt"
	"math"
	"reflect"

	"github.com/gridworld/gridworld/actor"
)

// A Measure is study's type of that name.
type Measure interface {
	~func(*actor.World, func(name string, value float64))
}

// A Recorder takes measures into a table.
type Recorder struct {
	table    *Table
	measures []func(*actor.World, func(string, float64))
	isCounts []bool                // for each measure
	record   func(string, float64) // r.set, bound once

	measuring int   // the measure being taken
	setBy     []int // for each column, the measure that last set it
	clash     error
}

// NewRecorder returns a recorder of some measures. counts is the measure that
// counts each kind, which is also the default.
func NewRecorder[M Measure](table *Table, measures []M, counts M) *Recorder {
	if len(measures) == 0 {
		measures = []M{counts}
	}
	r := &Recorder{table: table}
	r.record = r.set
	for _, measure := range measures {
		r.measures = append(r.measures, measure)
		r.isCounts = append(r.isCounts, reflect.ValueOf(measure).Pointer() == reflect.ValueOf(counts).Pointer())
	}
	return r
}

// Take adds the present step to the table. It fails, from then on, once two
// measures give one series different values at one step.
func (r *Recorder) Take(w *actor.World) error {
	r.table.addStep(w.Steps())
	for i, measure := range r.measures {
		r.measuring, r.table.Counting = i, r.table.Counting || r.isCounts[i]
		measure(w, r.record)
	}
	return r.clash
}

func (r *Recorder) set(name string, value float64) {
	i, now := r.table.column(name), len(r.table.Steps)-1
	for len(r.setBy) <= i {
		r.setBy = append(r.setBy, 0)
	}
	c := &r.table.Columns[i]
	earlier := c.Values[now]
	if !c.Missing[now] && r.setBy[i] != r.measuring && earlier != value && !(math.IsNaN(earlier) && math.IsNaN(value)) && r.clash == nil {
		r.clash = fmt.Errorf("measures %d and %d both record the series %q, as %v and %v; give each its own name", r.setBy[i]+1, r.measuring+1, name, earlier, value)
	}
	c.Values[now], c.Missing[now], r.setBy[i] = value, false, r.measuring
	c.IsCount = c.IsCount || r.isCounts[r.measuring]
}

// A Schedule says at which steps a run is measured.
type Schedule struct {
	Every    int // the first step, each multiple of this, and the last; 0 means 1
	LastOnly bool
}

// Includes reports whether a step that is neither first nor last is measured.
func (s Schedule) Includes(step int) bool { return !s.LastOnly && step%max(1, s.Every) == 0 }

// Follow calls run, which steps w, and calls take, which adds to the table, at
// each step of the schedule. A table that has begun is carried on.
func (s Schedule) Follow(w *actor.World, table *Table, take func(*actor.World) error, run func() error) error {
	if !s.LastOnly && len(table.Steps) == 0 {
		if err := take(w); err != nil {
			return err
		}
	}
	w.AfterStep(func(w *actor.World) error {
		if !s.Includes(w.Steps()) {
			return nil
		}
		return take(w)
	})
	if err := run(); err != nil {
		return err
	}
	if n := len(table.Steps); n > 0 && table.Steps[n-1] == w.Steps() {
		return nil
	}
	return take(w)
}
