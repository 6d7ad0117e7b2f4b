package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A ZBug draws one Z, from the top left. It waits while it is blocked.
type ZBug struct {
	actor.Bug
	Side  int // in moves
	moves int
}

var strokes = []grid.Direction{grid.East, grid.SouthWest, grid.East}

func (b *ZBug) Act(w *actor.World) error {
	if b.moves >= len(strokes)*b.Side {
		return nil
	}
	b.SetDirection(strokes[b.moves/b.Side])
	if !b.CanMove(w) {
		return nil
	}
	b.moves++
	return b.Advance(w)
}
