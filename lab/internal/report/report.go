// Package report turns a stream of finished runs into a program's outputs. It
// holds their summaries, and not the runs.
package report

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/lab/internal/space"
	"github.com/gridworld/gridworld/lab/internal/store"
)

// A Design numbers the runs of a sweep: so many for each combination in turn.
type Design struct {
	Axes space.Axes
	Seed uint64
	Runs int
}

// Len returns the number of runs in all.
func (d Design) Len() int { return d.Axes.Len() * d.Runs }

// Combination returns the number of a run's parameters.
func (d Design) Combination(index int) int { return index / d.Runs }

// SeedOf returns a run's seed.
func (d Design) SeedOf(index int) uint64 { return d.Seed + uint64(index%d.Runs) }

func (d Design) columns() []string { return append([]string{"run", "seed"}, d.Axes.Names()...) }

func (d Design) cells(index int) []string {
	return append([]string{strconv.Itoa(index), strconv.FormatUint(d.SeedOf(index), 10)}, d.Axes.Cells(d.Combination(index))...)
}

// A Sink is given each finished run, in order of index.
type Sink func(index int, run *store.Run) error

// line returns cells as CSV, with no line ending.
func line(cells ...string) []byte {
	var text bytes.Buffer
	csv.NewWriter(&text).WriteAll([][]string{cells})
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

// Endings summarises each run's last values, and how the runs ended.
type Endings struct {
	Design
	series.Tally

	made    int
	only    *store.Run // of a design with one run
	reasons []string   // for stopping, the first few
	stops   map[string]int
	others  int // runs that stopped for other reasons
}

const mostReasons = 10

// Add is a [Sink].
func (e *Endings) Add(index int, run *store.Run) error {
	e.made++
	e.Tally.Add(e.Combination(index), &run.Series, len(run.Series.Steps)-1)
	if e.Len() == 1 {
		e.only = run
	}
	switch {
	case !run.Stopped:
	case e.stops[run.Reason] > 0:
		e.stops[run.Reason]++
	case len(e.reasons) < mostReasons:
		if e.stops == nil {
			e.stops = map[string]int{}
		}
		e.reasons, e.stops[run.Reason] = append(e.reasons, run.Reason), 1
	default:
		e.others++
	}
	return nil
}

// WriteCSV writes the file of -summary.
func (e *Endings) WriteCSV(out io.Writer) error {
	table := csv.NewWriter(out)
	table.Write(slices.Concat(e.Axes.Names(), series.SummaryColumns()))
	for combination := range e.Axes.Len() {
		for _, row := range e.Rows(combination, e.Axes.Cells(combination)) {
			table.Write(row)
		}
	}
	table.Flush()
	return table.Error()
}
