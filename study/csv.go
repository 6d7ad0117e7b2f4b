package study

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"

	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/internal/tabular"
)

// WriteCSV writes the columns step, series and value, with a row for each
// value, which is 0 if it was not recorded; a [Summary] leaves those out. Text
// that a spreadsheet would run as a formula gets a ' before it.
func (r *Recording) WriteCSV(out io.Writer) error {
	table := csv.NewWriter(out)
	table.Write(valueColumns())
	r.writeRows(table, nil)
	table.Flush()
	return cmp.Or(table.Error(), r.clash) // Error keeps the first error of any Write
}

// WriteCSV writes the columns run and seed, then the parameters, and then those
// of [Recording.WriteCSV].
//
// A struct has a column for each exported field, and any other parameter has the
// column param. A struct within it, unless it has a String method, has a column
// for each of its own, as Wolves.Gain. A function is written as its name. A
// closure has none, so its cell is empty, and if nothing else tells two values
// of the parameters apart, WriteCSV fails once it has written every row.
func (results Results[P]) WriteCSV(out io.Writer) error {
	names, groups, unclear := results.grouped()
	table := csv.NewWriter(out)
	table.Write(slices.Concat([]string{"run", "seed"}, names, valueColumns()))
	for _, g := range groups {
		for _, result := range g.runs {
			result.Recording.writeRows(table, append([]string{strconv.Itoa(result.Index), strconv.FormatUint(result.Seed, 10)}, g.cells...))
		}
	}
	table.Flush()
	return cmp.Or(table.Error(), unclear)
}

// WriteSummaryCSV writes a [Results.Summary] of each series for each value of
// the parameters. The columns are the parameters, as in [Results.WriteCSV], and
// then series, n, mean, sd, low, high, min, median and max. NaN is an empty cell.
func (results Results[P]) WriteSummaryCSV(out io.Writer) error {
	names, groups, unclear := results.grouped()
	var tally series.Tally
	for i, g := range groups {
		g.runs.addEndings(&tally, i)
	}
	rows := [][]string{append(names, series.SummaryColumns()...)}
	for i, g := range groups {
		rows = append(rows, tally.Rows(i, g.cells)...)
	}
	return cmp.Or(csv.NewWriter(out).WriteAll(rows), unclear)
}

func valueColumns() []string { return []string{"step", "series", "value"} }

func (r *Recording) writeRows(table *csv.Writer, prefix []string) {
	row := prefix
	for i, step := range r.table.Steps {
		for _, c := range r.table.Columns {
			row = append(row[:len(prefix)], strconv.Itoa(step), tabular.Text(c.Name), tabular.Number(c.Values[i]))
			table.Write(row)
		}
	}
}

// A group is adjacent runs with one value of the parameters.
type group[P any] struct {
	cells []string
	runs  Results[P]
}

// grouped returns the columns of the parameters, and the runs in groups. The
// error says that a field which no cell can show may be all that parts two.
func (results Results[P]) grouped() (names []string, groups []group[P], unclear error) {
	leaves := tabular.Parameters(reflect.TypeFor[P]())
	for _, leaf := range leaves {
		names = append(names, leaf.Name)
	}
	choices := map[string]int{}
	for _, result := range results {
		cells, hidden, choice := make([]string, len(leaves)), "", result.Recording.choice
		for i, leaf := range leaves {
			var shown bool
			if cells[i], shown = tabular.Cell(leaf.In(reflect.ValueOf(&result.Params).Elem())); !shown {
				hidden = leaf.Name
			}
		}
		if hidden != "" {
			key := fmt.Sprintf("%q", cells)
			if other, seen := choices[key]; seen && other != choice {
				unclear = fmt.Errorf("the CSV cannot tell Params[%d] from Params[%d], as %s is a func or holds an address; add a string field that names it", other, choice, hidden)
			}
			choices[key] = choice
		}
		if last := len(groups) - 1; last < 0 || groups[last].runs[0].Recording.choice != choice || !slices.Equal(groups[last].cells, cells) {
			groups = append(groups, group[P]{cells: cells})
		}
		g := &groups[len(groups)-1]
		g.runs = append(g.runs, result)
	}
	return names, groups, unclear
}
