package view

import (
	"errors"
	"fmt"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/stacks"
)

// A moment is one entry of a timeline: the start, a step or an edit.
type moment struct {
	edit        *edit // nil for the start or a step
	step        int   // the world's count afterwards
	fingerprint uint64
}

// A life is one call of the set-up, and all that has happened to its world
// since. It only goes forward: to go back, the engine starts another.
type life struct {
	scene   Scene
	seed    uint64
	palette palette
	past    []moment // past[0] is the start
	chart   chart

	acting     actor.Actor // whose turn it is, or was at a panic
	fault      *fault      // of the latest moment
	divergence *moment     // the first that did not repeat its script
}

// A fault is an error or a panic in the user's code.
type fault struct {
	Title  string `json:"title"`
	Detail string `json:"detail"`
	Stack  string `json:"stack,omitempty"`
	Actor  uint32 `json:"actor,omitempty"`
}

func (e *engine) newLife(seed uint64) (*life, error) {
	scene, err := e.setup(seed)
	if err != nil {
		return nil, err
	}
	if scene.World == nil {
		return nil, errors.New("the set-up returned no world")
	}
	l := &life{scene: scene, seed: seed}
	if l.palette, err = newPalette(scene.World, e.settings.kinds); err != nil {
		return nil, err
	}
	scene.World.AroundAct(func(a actor.Actor, act func() error) error {
		l.acting = a
		err := act()
		l.acting = nil
		return err
	})
	return l, nil
}

// position returns the index of the present moment.
func (l *life) position() int { return len(l.past) - 1 }

// follow lives the next moment of a script, and notes if it turns out
// otherwise. Past the end of the script, it steps.
func (l *life) follow(script []moment) {
	var planned moment
	scripted := len(l.past) < len(script)
	if scripted {
		planned = script[len(l.past)]
	}
	switch {
	case len(l.past) == 0:
	case planned.edit == nil:
		l.attempt(l.scene.World.Step)
	default:
		l.apply(planned.edit) // if it is now refused, the fingerprint tells
	}
	l.record(planned.edit)
	if scripted && l.divergence == nil && l.past[l.position()] != planned {
		l.divergence = &planned
	}
}

func (l *life) record(edit *edit) {
	w := l.scene.World
	l.past = append(l.past, moment{edit, w.Steps(), w.Fingerprint()})
	l.chart.sample(w, l.position())
}

// attempt runs the user's code, and keeps its error or panic as the fault.
func (l *life) attempt(code func() error) {
	l.fault, l.acting = nil, nil
	defer func() {
		if value := recover(); value != nil {
			l.blame("panicked", l.acting, fmt.Sprint(value))
			l.fault.Stack = stacks.OfPanic()
		}
	}()
	err := code()
	if failed, ok := errors.AsType[*actor.ActError](err); ok {
		l.blame("failed", failed.Actor, failed.Err.Error())
	} else if err != nil {
		l.blame("failed", nil, err.Error())
	}
}

func (l *life) blame(verb string, a actor.Actor, detail string) {
	who := "A hook"
	if a != nil {
		who = fmt.Sprintf("%s at %v", actor.Kind(a), a.Location())
	}
	l.fault = &fault{Title: fmt.Sprintf("%s %s in step %d", who, verb, l.scene.World.Steps()), Detail: detail, Actor: shortID(a)}
}

// shortID is how the page names an actor.
func shortID(a actor.Actor) uint32 { return uint32(actor.ID(a)) }
