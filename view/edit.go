package view

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/hue"
)

// An edit is something that the user did to the world. It names cells, kinds and
// actors in ways that hold in every replay.
type edit struct {
	Op     string          `json:"op"`
	Cells  []grid.Location `json:"cells"`
	Kind   string          `json:"kind"`
	Actor  uint32          `json:"actor"`
	Angle  grid.Direction  `json:"angle"`
	Color  string          `json:"color"`
	Key    string          `json:"key"`
	Stroke int64           `json:"stroke"` // shared by the edits of one drag, if not 0
}

// check refuses an edit that lacks what it needs.
func (e *edit) check() error {
	switch e.Op {
	case "place", "erase", "move", "click":
		if len(e.Cells) == 0 {
			return fmt.Errorf("%s needs a cell", e.Op)
		}
	case "color":
		if _, ok := hue.ParseHex(e.Color); !ok {
			return fmt.Errorf("%q is not a colour", e.Color)
		}
	case "turn", "remove", "key":
	default:
		return fmt.Errorf("unknown edit %q", e.Op)
	}
	return nil
}

// sameStroke reports whether two moments are parts of one drag.
func sameStroke(a, b moment) bool {
	return a.edit != nil && b.edit != nil && a.edit.Stroke != 0 && a.edit.Stroke == b.edit.Stroke
}

// errNoChange refuses an edit that is not worth a message.
var errNoChange = errors.New("nothing to change")

// apply makes an edit, or refuses it and changes nothing. A hook is never
// refused: its failure is the life's fault.
func (l *life) apply(e *edit) (err error) {
	w := l.scene.World
	switch hook := l.scene.Keys[e.Key]; {
	case e.Op == "key" && hook != nil:
		l.attempt(hook)
		return nil
	case e.Op == "click" && l.scene.Click != nil && w.Bounds().Contains(e.Cells[0]):
		l.attempt(func() error { return l.scene.Click(e.Cells[0]) })
		return nil
	case e.Op == "key" || e.Op == "click":
		return errNoChange
	case e.Op == "place" || e.Op == "erase":
		err = l.paint(e)
	default:
		err = changeActor(w, e)
	}
	if err == nil {
		l.fault = nil
	}
	return err
}

// paint places or erases in each cell where it can.
func (l *life) paint(e *edit) error {
	w, result := l.scene.World, errNoChange
	kind := slices.IndexFunc(l.palette, func(s swatch) bool { return s.Name == e.Kind })
	for _, loc := range e.Cells {
		var err error
		switch {
		case e.Op == "erase":
			err = w.Remove(w.At(loc))
		case kind < 0:
			return fmt.Errorf("the palette has no %s", e.Kind)
		default:
			err = w.Add(l.palette[kind].kind.New(), loc)
		}
		switch {
		case err == nil:
			result = nil
		case result != nil && e.Op == "place" && !errors.Is(err, actor.ErrOccupied):
			result = err
		}
	}
	return result
}

func changeActor(w *actor.World, e *edit) error {
	for a := range actor.All[actor.Actor](w) {
		if shortID(a) != e.Actor {
			continue
		}
		switch e.Op {
		case "move":
			return w.Move(a, e.Cells[0])
		case "remove":
			return w.Remove(a)
		case "turn":
			a.SetDirection(a.Direction() + e.Angle%360)
		case "color":
			c, _ := hue.ParseHex(e.Color)
			a.SetColor(c)
		}
		return nil
	}
	return errors.New("that actor is no longer in the world")
}
