package main

import (
	"github.com/gridworld/gridworld/actor"
)

// A SpiralBug is a BoxBug whose side grows at every corner.
type SpiralBug struct{ BoxBug }

func (b *SpiralBug) Act(w *actor.World) error {
	err := b.BoxBug.Act(w)
	if b.moves == 0 {
		b.Side++
	}
	return err
}
