package report

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/gridworld/gridworld/internal/tabular"
	"github.com/gridworld/gridworld/lab/internal/store"
)

// Values makes the file of -csv, in which a gap has no row.
type Values struct {
	design Design
	out    *bufio.Writer

	// Cells between commas, kept so that a row costs little.
	names       map[string][]byte
	fields      []byte
	combination int // of the fields

	row []byte
}

// NewValues returns an empty table, with or without a header.
func NewValues(d Design, out io.Writer, headed bool) *Values {
	v := &Values{design: d, out: bufio.NewWriterSize(out, 1<<16), names: map[string][]byte{}, combination: -1}
	if headed {
		v.out.Write(append(line(append(d.columns(), "step", "series", "value")...), '\n'))
	}
	return v
}

// Add is a [Sink].
func (v *Values) Add(index int, run *store.Run) (err error) {
	if combination := v.design.Combination(index); combination != v.combination {
		v.combination, v.fields = combination, betweenCommas(v.design.Axes.Cells(combination)...)
	}
	row := append(strconv.AppendInt(v.row[:0], int64(index), 10), ',')
	row = append(strconv.AppendUint(row, v.design.SeedOf(index), 10), v.fields...)
	prefix, names := len(row), make([][]byte, len(run.Series.Columns))
	for i, c := range run.Series.Columns {
		if v.names[c.Name] == nil {
			v.names[c.Name] = betweenCommas(tabular.Text(c.Name))
		}
		names[i] = v.names[c.Name]
	}
	for position, step := range run.Series.Steps {
		for i, name := range names {
			if value := run.Series.Columns[i].At(position); !math.IsNaN(value) {
				row = append(strconv.AppendInt(row[:prefix], int64(step), 10), name...)
				row = append(tabular.AppendNumber(row, value), '\n')
				_, err = v.out.Write(row) // which keeps its first error
			}
		}
	}
	v.row = row
	return err
}

// Flush writes the rows that are waiting.
func (v *Values) Flush() error { return v.out.Flush() }

func betweenCommas(cells ...string) []byte {
	return line(slices.Concat([]string{""}, cells, []string{""})...)
}

// Actors makes the file of -actors. Its columns are known only once every kind
// has appeared, so the rows wait in a temporary file.
type Actors struct {
	design  Design
	columns tabular.Actors
	spool   *os.File
	rows    *csv.Writer
}

// NewActors returns an empty table, which the caller must close.
func NewActors(d Design) (*Actors, error) {
	spool, err := os.CreateTemp("", "gridworld-actors-*.csv")
	if err != nil {
		return nil, err
	}
	os.Remove(spool.Name()) // where an open file can go, so that a kill leaves none
	return &Actors{design: d, spool: spool, rows: csv.NewWriter(spool)}, nil
}

// Add is a [Sink].
func (a *Actors) Add(index int, run *store.Run) error {
	return a.columns.Join(a.rows, a.design.cells(index), &run.Actors)
}

// WriteCSV writes the whole table.
func (a *Actors) WriteCSV(out io.Writer) error {
	a.rows.Flush()
	if _, err := a.spool.Seek(0, io.SeekStart); err != nil || a.rows.Error() != nil {
		return cmp.Or(a.rows.Error(), err)
	}
	return a.columns.WriteCSV(out, a.design.columns(), a.spool)
}

// Close removes the temporary file.
func (a *Actors) Close() {
	a.spool.Close()
	os.Remove(a.spool.Name())
}
