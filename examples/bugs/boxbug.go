package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A BoxBug traces a square, and starts a new side early if it is blocked.
type BoxBug struct {
	actor.Bug
	Side  int // in moves
	moves int
}

func (b *BoxBug) Act(w *actor.World) error {
	if b.moves < b.Side && b.CanMove(w) {
		b.moves++
		return b.Advance(w)
	}
	b.Turn(grid.Right)
	b.moves = 0
	return nil
}
