package report

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/gridworld/gridworld/internal/series"
)

// WriteTable writes, for a person to read, the series of the one run or the
// summary of several.
func (e *Endings) WriteTable(out io.Writer) error {
	buffer := bufio.NewWriter(out)
	table := tabwriter.NewWriter(buffer, 0, 0, 0, ' ', tabwriter.AlignRight)
	row := func(cells []string) {
		for i := range cells {
			cells[i] = printable(cells[i])
		}
		fmt.Fprintln(table, strings.Join(cells, "\t  ")+"\t")
	}
	if e.only != nil {
		writeSeries(&e.only.Series, row)
	} else {
		fmt.Fprintf(buffer, "The last values of %d runs. From low to high is the mean's 95%% interval.\n", e.made)
		e.writeSummaries(row)
	}
	table.Flush()
	e.writeStops(buffer)
	return buffer.Flush()
}

func writeSeries(run *series.Table, row func([]string)) {
	cells := []string{"step"}
	for _, c := range run.Columns {
		cells = append(cells, c.Name)
	}
	row(cells)
	for position, step := range run.Steps {
		cells = append(cells[:0], strconv.Itoa(step))
		for _, c := range run.Columns {
			cells = append(cells, rounded(c.At(position)))
		}
		row(cells)
	}
}

func (e *Endings) writeSummaries(row func([]string)) {
	varying := e.Axes.Varying()
	row(slices.Concat(varying.Names(), series.SummaryColumns()))
	for _, name := range e.Names() {
		for combination := range varying.Len() {
			s := e.Summary(combination, name)
			cells := append(varying.Values(combination), name, strconv.Itoa(s.N))
			for _, x := range []float64{s.Mean, s.SD, s.Low, s.High, s.Min, s.Median, s.Max} {
				cells = append(cells, rounded(x))
			}
			row(cells)
		}
	}
}

func (e *Endings) writeStops(out io.Writer) {
	if run := e.only; run != nil {
		if run.Stopped {
			fmt.Fprintf(out, "Stopped at step %d: %s\n", slices.Max(run.Series.Steps), printable(run.Reason))
		}
		return
	}
	for _, reason := range e.reasons {
		fmt.Fprintf(out, "%d of %d stopped: %s\n", e.stops[reason], e.made, printable(reason))
	}
	if e.others > 0 {
		fmt.Fprintf(out, "%d of %d stopped for other reasons\n", e.others, e.made)
	}
}

// rounded keeps four digits, or all those before the point. A gap is a dash.
func rounded(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "-"
	case size >= 1000 && size < 1e15:
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// printable quotes text that would upset a table or a terminal.
func printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }) {
		return strconv.Quote(s)
	}
	return s
}
