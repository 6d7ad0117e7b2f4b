package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A DancingBug makes the next entry's number of 45° right turns, going
// round its list for ever, and then acts like any bug.
type DancingBug struct {
	actor.Bug
	Turns []int
	beat  int
}

func (b *DancingBug) Act(w *actor.World) error {
	if len(b.Turns) > 0 {
		b.Turn(grid.Direction(b.Turns[b.beat%len(b.Turns)]) * grid.HalfRight)
		b.beat++
	}
	return b.Bug.Act(w)
}
