package main

import (
	"github.com/gridworld/gridworld/actor"
)

// A PsychicGecko senses where another gecko is, and finds a way to it.
type PsychicGecko struct{ actor.Base }

// Act stays beside another gecko, or else eats a flower, or else searches.
func (g *PsychicGecko) Act(w *actor.World) error {
	// TODO: parts 2, 3 and 4 of README.md.
	return nil
}

// A PsychicBean marks a cell that a gecko has searched.
type PsychicBean struct{ actor.Base }

// Act removes the bean.
func (b *PsychicBean) Act(w *actor.World) error {
	// TODO: part 1 of README.md.
	return nil
}
