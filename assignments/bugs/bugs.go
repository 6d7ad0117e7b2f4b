package main

import (
	"github.com/gridworld/gridworld/actor"
)

// A BoxBug traces a square.
type BoxBug struct {
	actor.Bug
	Side int // in moves
}

func (b *BoxBug) Act(w *actor.World) error {
	// TODO: part 1 of README.md.
	return nil
}

// A CircleBug traces an octagon.
type CircleBug struct {
	actor.Bug
	Side int // in moves
}

func (b *CircleBug) Act(w *actor.World) error {
	// TODO: part 2 of README.md.
	return nil
}

// A SpiralBug traces a square spiral.
type SpiralBug struct {
	actor.Bug
	Side int // in moves, at first
}

func (b *SpiralBug) Act(w *actor.World) error {
	// TODO: part 3 of README.md.
	return nil
}

// A ZBug draws one Z.
type ZBug struct {
	actor.Bug
	Side int // in moves
}

func (b *ZBug) Act(w *actor.World) error {
	// TODO: part 4 of README.md.
	return nil
}

// A DancingBug turns before it acts.
type DancingBug struct {
	actor.Bug
	Turns []int // how many 45° right turns to make, at each beat
}

func (b *DancingBug) Act(w *actor.World) error {
	// TODO: part 5 of README.md.
	return nil
}

// A Jumper hops two cells at a time. The Act that it gets from Bug calls these
// two steps.
type Jumper struct{ actor.Bug }

func (j *Jumper) CanMove(w *actor.World) bool {
	// TODO: part 6 of README.md.
	return false
}

func (j *Jumper) Advance(w *actor.World) error {
	// TODO: part 6 of README.md.
	return nil
}
