package timeline

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/view/internal/frame"
	"github.com/gridworld/gridworld/view/internal/inspect"
)

// An Edit is an entry of the user's making. It names cells, kinds and actors in
// ways that hold in every replay.
type Edit interface {
	// apply makes the edit, or refuses it and changes nothing. A failure of the
	// user's own code is no refusal, but the entry's fault.
	apply(*run) error
}

// A silent error refuses an edit that is not worth a message when it is made.
type silent struct{ error }

var errNoChange error = silent{errors.New("there is nothing for it to change")}

// Paint places a kind from the palette, or erases, in each cell where it can.
type Paint struct {
	Erase  bool
	Kind   string
	Cells  []grid.Location
	Stroke int64 // shared by the edits of one drag, if not 0
}

func (e Paint) apply(r *run) error {
	w, result := r.scene.World, errNoChange
	kind := slices.IndexFunc(r.setting.Palette, func(s frame.Swatch) bool { return s.Name == e.Kind })
	if !e.Erase && kind < 0 {
		return fmt.Errorf("the palette has no %s", e.Kind)
	}
	for _, loc := range e.Cells {
		if e.Erase {
			if w.Remove(w.At(loc)) == nil {
				result = nil
			}
		} else if err := w.Add(r.setting.Palette[kind].New(), loc); errors.Is(err, actor.ErrOccupied) {
			if result == errNoChange {
				result = silent{err}
			}
		} else if result != nil {
			result = err
		}
	}
	return result
}

// Move takes an actor to a cell.
type Move struct {
	Actor uint32
	To    grid.Location
}

func (e Move) apply(r *run) error {
	a, err := r.find(e.Actor)
	if err != nil {
		return err
	}
	if a.Location() == e.To {
		return errNoChange
	}
	return r.scene.World.Move(a, e.To)
}

// Remove takes an actor out of the world.
type Remove struct{ Actor uint32 }

func (e Remove) apply(r *run) error {
	a, err := r.find(e.Actor)
	if err != nil {
		return err
	}
	return r.scene.World.Remove(a)
}

// Rotate turns an actor clockwise.
type Rotate struct {
	Actor uint32
	Angle grid.Direction
}

func (e Rotate) apply(r *run) error {
	a, err := r.find(e.Actor)
	if err == nil {
		a.SetDirection(a.Direction() + e.Angle%360)
	}
	return err
}

// Recolor sets an actor's colour.
type Recolor struct {
	Actor uint32
	Color color.RGBA
}

func (e Recolor) apply(r *run) error {
	a, err := r.find(e.Actor)
	if err != nil {
		return err
	}
	before := a.Color()
	a.SetColor(e.Color)
	if a.Color() == before && before != e.Color {
		r.latest.result = &frame.Result{Actor: e.Actor, Text: actor.Kind(a) + "'s own Color method ignores the colour that is set"}
	}
	return nil
}

// Set gives a value to an exported field of an actor or, if Actor is 0, of one
// of the kept roots.
type Set struct {
	Actor        uint32
	Root         int
	Field, Value string
}

func (e Set) apply(r *run) error {
	if e.Actor == 0 {
		roots, _ := r.scene.World.Kept()
		if e.Root < 0 || e.Root >= len(roots) {
			return fmt.Errorf("the world keeps no root %d", e.Root)
		}
		return inspect.Set(roots[e.Root], e.Field, e.Value)
	}
	a, err := r.find(e.Actor)
	if err != nil {
		return err
	}
	return inspect.Set(a, e.Field, e.Value)
}

// Call calls an actor's method. Args leaves out any world.
type Call struct {
	Actor  uint32
	Method string
	Args   []string
}

func (e Call) apply(r *run) error {
	a, err := r.find(e.Actor)
	if err != nil {
		return err
	}
	return r.during(a, func() error {
		text, err := inspect.Call(r.scene.World, a, e.Method, e.Args)
		r.latest.result = &frame.Result{Actor: e.Actor, Text: text}
		return err
	})
}

// Key calls the scene's hook for a key.
type Key struct{ Name string }

func (e Key) apply(r *run) error {
	hook := r.scene.Keys[e.Name]
	if hook == nil {
		return errNoChange
	}
	return r.callHook(hook)
}

// callHook plays a key or a click, unless the game is over.
func (r *run) callHook(hook func() error) error {
	if err := r.checkNotStopped(); err != nil {
		return silent{err}
	}
	r.begin(hooking)
	r.blame(hook())
	return nil
}

// isMove reports whether an edit is a move in a game.
func isMove(e Edit) bool {
	switch e.(type) {
	case Key, Click:
		return true
	}
	return false
}

// Click calls the scene's hook for a click.
type Click struct{ Cell grid.Location }

func (e Click) apply(r *run) error {
	if r.scene.Click == nil || !r.scene.World.Bounds().Contains(e.Cell) {
		return errNoChange
	}
	return r.callHook(func() error { return r.scene.Click(e.Cell) })
}

// isPartOfStep reports whether an edit only plays some turns, and so changes nothing of a run.
func isPartOfStep(e Edit) bool {
	switch e.(type) {
	case Turn, Breakpoint:
		return true
	}
	return false
}

// Turn gives the next actor its turn.
type Turn struct{}

func (Turn) apply(r *run) error {
	if err := r.checkNotStopped(); err != nil {
		return err
	}
	r.begin(stepping)
	r.latest.turn = new(frame.Turn)
	r.blame(r.latest.turn.Take(r.scene.World, r.setting.Palette))
	return nil
}

func (r *run) checkNotStopped() error {
	switch reason, stopped := r.scene.World.Stopped(); {
	case !stopped || r.scene.World.MidStep():
		return nil
	case reason != "":
		return fmt.Errorf("the run has stopped: %s", reason)
	}
	return errors.New("the run has stopped")
}
