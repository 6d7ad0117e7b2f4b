package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A Wanderer walks straight ahead, and turns right when it cannot.
type Wanderer struct{ actor.Base }

func (a *Wanderer) Act(w *actor.World) error {
	ahead := a.Location().Adjacent(a.Direction())
	if w.IsEmpty(ahead) {
		return w.Move(a, ahead)
	}
	a.Turn(grid.Right)
	return nil
}

// setup puts a wanderer among some rocks.
func setup(seed uint64) (*actor.World, error) {
	w, err := actor.NewWorld(5, 10, actor.WithSeed(seed))
	if err != nil {
		return nil, err
	}
	if err := w.Add(&Wanderer{}, grid.At(4, 0)); err != nil {
		return nil, err
	}
	err = w.Scatter(6, func() actor.Actor { return &actor.Rock{} })
	w.Keep() // all its state is in its actors, so the view can rewind at once
	return w, err
}
