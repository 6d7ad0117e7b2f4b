package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A Jumper hops two cells ahead, over a rock or a flower, onto an empty cell or
// a flower. It leaves nothing behind, and turns like a bug when it cannot hop.
type Jumper struct{ actor.Bug }

func (j *Jumper) CanMove(w *actor.World) bool {
	over, onto := j.ahead()
	return (isClear(w, over) || actor.Is[*actor.Rock](w.At(over))) && isClear(w, onto)
}

func (j *Jumper) Advance(w *actor.World) error {
	_, onto := j.ahead()
	return w.MoveOnto(j, onto)
}

func (j *Jumper) ahead() (first, second grid.Location) {
	first = j.Location().Adjacent(j.Direction())
	return first, first.Adjacent(j.Direction())
}

func isClear(w *actor.World, loc grid.Location) bool {
	return w.IsEmpty(loc) || actor.Is[*actor.Flower](w.At(loc))
}
