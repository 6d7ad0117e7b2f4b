// Package series measures runs and summarises them, for study and lab.
package series

import (
	"fmt"
	"math"
)

// A Table is the values of some series, step by step. Its exported fields, and
// those of a [Column], are stored in files: add to them, and never rename one.
type Table struct {
	Steps    []int
	Columns  []Column // in the order first recorded
	Counting bool     // one of the measures counts every kind of actor

	index map[string]int // of Columns, made when needed
}

// A Column is one series, with an entry for each of its table's steps.
type Column struct {
	Name    string
	Values  []float64 // 0 where missing
	Missing []bool
	IsCount bool // it counts a kind, so it is 0 wherever it is missing
}

// Check reports a table whose parts do not fit, as one from a file may not.
func (t *Table) Check() error {
	seen := map[string]bool{}
	for _, c := range t.Columns {
		if len(c.Values) != len(t.Steps) || len(c.Missing) != len(t.Steps) {
			return fmt.Errorf("the series %q has %d values for %d steps", c.Name, len(c.Values), len(t.Steps))
		}
		if seen[c.Name] {
			return fmt.Errorf("two series are called %q", c.Name)
		}
		seen[c.Name] = true
	}
	return nil
}

// Find returns the column of that name, or nil.
func (t *Table) Find(name string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Name == name {
			return &t.Columns[i]
		}
	}
	return nil
}

// At returns the value at a position among the steps, or NaN for a gap.
func (c *Column) At(position int) float64 {
	if c.Missing[position] && !c.IsCount {
		return math.NaN()
	}
	return c.Values[position]
}

// addStep adds a step at which every series is missing.
func (t *Table) addStep(step int) {
	t.Steps = append(t.Steps, step)
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Values, c.Missing = append(c.Values, 0), append(c.Missing, true)
	}
}

// column returns the index of a series, which it adds if need be.
func (t *Table) column(name string) int {
	if t.index == nil {
		t.index = map[string]int{}
		for i, c := range t.Columns {
			t.index[c.Name] = i
		}
	}
	i, known := t.index[name]
	if !known {
		i = len(t.Columns)
		c := Column{Name: name, Values: make([]float64, len(t.Steps)), Missing: make([]bool, len(t.Steps))}
		for position := range c.Missing {
			c.Missing[position] = true
		}
		t.index[name], t.Columns = i, append(t.Columns, c)
	}
	return i
}
