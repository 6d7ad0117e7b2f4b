package study

import (
	"bytes"
	"io"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/tabular"
)

// An ActorTable has a row for each actor at each step that is added. The zero
// value is empty and ready to use.
type ActorTable struct{ table tabular.Actors }

// Add adds a row for each actor of w as it is now, in order of ID.
func (t *ActorTable) Add(w *actor.World) { t.table.Add(w) }

// WriteCSV writes the columns step, id, kind, row, col, direction and tag, and
// then one for each exported field of any kind, which is empty for the others.
// A struct has a column for each of its own fields, as Home.Row, and a field
// that points to an actor gives its ID. Other pointers, slices, maps and
// functions are left out.
func (t *ActorTable) WriteCSV(out io.Writer) error {
	return t.table.WriteCSV(out, nil, bytes.NewReader(t.table.Rows))
}
