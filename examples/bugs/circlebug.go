package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A CircleBug turns half as far as a BoxBug, and so traces an octagon.
type CircleBug struct {
	actor.Bug
	Side  int
	moves int
}

func (b *CircleBug) Act(w *actor.World) error {
	if b.moves < b.Side && b.CanMove(w) {
		b.moves++
		return b.Advance(w)
	}
	b.Turn(grid.HalfRight)
	b.moves = 0
	return nil
}
