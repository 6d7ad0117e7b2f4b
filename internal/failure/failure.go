// Package failure is the file in which a failing test describes its run, so that the
// view can show the same run. Only the library that wrote a file has to read it.
package failure

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"iter"
	"os"
	"reflect"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// MaxActors is the size of the largest world whose turns and steps are followed.
const MaxActors = 2000

// A Failure is a run under test, and the place where it went wrong. A position in the run
// counts its moves, and the steps that no move took.
type Failure struct {
	Test  string
	Seed  uint64
	Board string  // the path of a board file, or "" for the program's own set-up
	State []State // what the board file leaves out, for the actors in row-major order
	Moves []Move  // that the test made in a game

	Step     int // that went wrong, or 0 for the set-up
	Position int // just before the step or the move that went wrong
	Turns    int // at the start of that step, in which nothing went wrong

	Digests []uint32 // a [Digest] for each position, or 0 if it is not known
}

// A Move is a key or, if Key is "", a click.
type Move struct {
	Key            string
	Click          grid.Location
	Position, Step int // after it
}

// Load reads a failure from a file of JSON.
func Load(path string) (*Failure, error) {
	var f Failure
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &f)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the test's failure; run the test again for a new command: %w", err)
	}
	return &f, nil
}

// Digest returns a hash of whether w has stopped, and of each actor's kind, cell and direction,
// or 0 for a large world. Unlike a fingerprint, it leaves out the actors' IDs, which a board
// file does not keep.
func Digest(w *actor.World) uint32 {
	if w.Len() > MaxActors {
		return 0
	}
	sum := uint32(1)
	if _, stopped := w.Stopped(); stopped {
		sum++
	}
	var line []byte
	for a := range actor.All[actor.Actor](w) {
		line = append(line[:0], actor.Kind(a)...)
		for _, n := range [...]int{a.Location().Row, a.Location().Col, int(a.Direction())} {
			line = binary.AppendVarint(line, int64(n))
		}
		sum = crc32.Update(sum, crc32.IEEETable, line)
	}
	return sum
}

// IsUnlike reports whether the test's world is known to have had another digest at a position.
func (f *Failure) IsUnlike(position int, digest uint32) bool {
	return position < len(f.Digests) && f.Digests[position] != 0 && f.Digests[position] != digest
}

// A State is an actor's tag, and its exported fields that hold plain data.
type State struct {
	Tag    uint8                      `json:",omitempty"`
	Fields map[string]json.RawMessage `json:",omitempty"`
}

// StateOf returns the state of each actor of w, in row-major order.
func StateOf(w *actor.World) (all []State) {
	for a := range actor.All[actor.Actor](w) {
		s := State{actor.Tag(a), map[string]json.RawMessage{}}
		for name, field := range plainFields(a) {
			if text, err := json.Marshal(field.Interface()); err == nil {
				s.Fields[name] = text
			}
		}
		all = append(all, s)
	}
	return all
}

// Apply gives the actors of w, which has been read from the board file, the state that they
// had in the test. It skips a field that the code no longer has, or whose type has changed.
func (f *Failure) Apply(w *actor.World) {
	actors := slices.Collect(actor.All[actor.Actor](w))
	for i, s := range f.State[:min(len(f.State), len(actors))] {
		if a, ok := actors[i].(interface{ SetTag(uint8) }); ok {
			a.SetTag(s.Tag)
		}
		for name, field := range plainFields(actors[i]) {
			if value := reflect.New(field.Type()); json.Unmarshal(s.Fields[name], value.Interface()) == nil {
				field.Set(value.Elem())
			}
		}
	}
}

// plainFields yields the exported fields of an actor that JSON gives back whole.
func plainFields(a actor.Actor) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		v := reflect.Indirect(reflect.ValueOf(a))
		for _, f := range reflect.VisibleFields(v.Type()) {
			field, err := v.FieldByIndexErr(f.Index)
			if err == nil && !f.Anonymous && field.CanSet() && isPlain(f.Type, 8) && !yield(f.Name, field) {
				return
			}
		}
	}
}

// isPlain reports whether a type is made only of numbers, bools and strings, to some depth,
// with no pointer and no private field.
func isPlain(typ reflect.Type, depth int) bool {
	switch typ.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		return false
	case reflect.Slice, reflect.Array, reflect.Map:
		return depth > 0 && isPlain(typ.Elem(), depth-1)
	case reflect.Struct:
		for f := range typ.Fields() {
			if !f.IsExported() || !isPlain(f.Type, depth) {
				return false
			}
		}
	}
	return true
}
