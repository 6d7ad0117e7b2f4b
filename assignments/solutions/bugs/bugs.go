package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A BoxBug traces a square.
type BoxBug struct {
	actor.Bug
	Side  int // in moves
	moves int // along this side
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

// A CircleBug traces an octagon.
type CircleBug struct {
	actor.Bug
	Side  int // in moves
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

// A SpiralBug traces a square spiral.
type SpiralBug struct {
	actor.Bug
	Side  int // in moves, at first
	moves int
}

func (b *SpiralBug) Act(w *actor.World) error {
	if b.moves < b.Side && b.CanMove(w) {
		b.moves++
		return b.Advance(w)
	}
	b.Turn(grid.Right)
	b.moves = 0
	b.Side++
	return nil
}

// A ZBug draws one Z.
type ZBug struct {
	actor.Bug
	Side  int // in moves
	moves int // in all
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

// A DancingBug turns before it acts.
type DancingBug struct {
	actor.Bug
	Turns []int // how many 45° right turns to make, at each beat
	beat  int
}

func (b *DancingBug) Act(w *actor.World) error {
	if len(b.Turns) > 0 {
		b.Turn(grid.Direction(b.Turns[b.beat]) * grid.HalfRight)
		b.beat = (b.beat + 1) % len(b.Turns)
	}
	return b.Bug.Act(w)
}

// A Jumper hops two cells at a time. The Act that it gets from Bug calls these
// two steps.
type Jumper struct{ actor.Bug }

func (j *Jumper) CanMove(w *actor.World) bool {
	over, onto := j.ahead()
	return (isClear(w, over) || actor.Is[*actor.Rock](w.At(over))) && isClear(w, onto)
}

func (j *Jumper) Advance(w *actor.World) error {
	_, onto := j.ahead()
	return w.MoveOnto(j, onto)
}

func (j *Jumper) ahead() (over, onto grid.Location) {
	over = j.Location().Adjacent(j.Direction())
	return over, over.Adjacent(j.Direction())
}

func isClear(w *actor.World, loc grid.Location) bool {
	return w.IsEmpty(loc) || actor.Is[*actor.Flower](w.At(loc))
}
