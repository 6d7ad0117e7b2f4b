package series

import (
	"slices"
	"strconv"

	"github.com/gridworld/gridworld/internal/tabular"
)

// A Tally summarises each series over groups of runs. It keeps the values of
// only the latest group. The zero value is ready to use.
type Tally struct {
	names   []string
	index   map[string]int
	isCount []bool

	groups []group
	open   []sample // of the group being added to, for each name
	counts int      // its runs that count kinds
}

type group struct {
	summaries []Summary // for each name known when it was closed
	counts    int
}

type sample struct {
	values []float64
	counts int // the runs that count kinds and have this series
}

// Add puts a run's values at one position into a group. Groups are numbered
// from 0, and must be filled in order.
func (t *Tally) Add(group int, run *Table, position int) {
	t.closeBefore(group)
	if run.Counting {
		t.counts++
	}
	for _, c := range run.Columns {
		i, known := t.index[c.Name]
		if !known {
			if t.index == nil {
				t.index = map[string]int{}
			}
			i, t.index[c.Name] = len(t.names), len(t.names)
			t.names, t.isCount, t.open = append(t.names, c.Name), append(t.isCount, false), append(t.open, sample{})
		}
		t.isCount[i] = t.isCount[i] || c.IsCount
		t.open[i].values = append(t.open[i].values, c.At(position))
		if run.Counting {
			t.open[i].counts++
		}
	}
}

func (t *Tally) closeBefore(next int) {
	for len(t.groups) < next {
		closed := group{make([]Summary, len(t.open)), t.counts}
		for i, s := range t.open {
			closed.summaries[i] = t.summarize(i, s, t.counts)
			t.open[i] = sample{values: s.values[:0]}
		}
		t.groups, t.counts = append(t.groups, closed), 0
	}
}

// summarize gives a 0 to each run that counted kinds and never saw this one.
func (t *Tally) summarize(name int, s sample, counts int) Summary {
	if t.isCount[name] {
		s.values = append(s.values, make([]float64, counts-s.counts)...)
	}
	return Summarize(s.values)
}

// Names returns the series, in the order first seen.
func (t *Tally) Names() []string { return t.names }

// Summary describes a series in a group, to which no more may be added.
func (t *Tally) Summary(group int, name string) Summary {
	t.closeBefore(group + 1)
	switch i, known := t.index[name]; {
	case !known:
		return Summarize(nil)
	case i >= len(t.groups[group].summaries):
		return t.summarize(i, sample{}, t.groups[group].counts)
	default:
		return t.groups[group].summaries[i]
	}
}

// SummaryColumns returns the headings of what [Tally.Rows] adds to a prefix.
func SummaryColumns() []string {
	return []string{"series", "n", "mean", "sd", "low", "high", "min", "median", "max"}
}

// Rows returns a group's CSV rows, one for each series, each after the prefix.
func (t *Tally) Rows(group int, prefix []string) (rows [][]string) {
	for _, name := range t.names {
		s := t.Summary(group, name)
		row := slices.Concat(prefix, []string{tabular.Text(name), strconv.Itoa(s.N)})
		for _, x := range []float64{s.Mean, s.SD, s.Low, s.High, s.Min, s.Median, s.Max} {
			row = append(row, tabular.NumberOrGap(x))
		}
		rows = append(rows, row)
	}
	return rows
}
