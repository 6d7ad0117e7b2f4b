package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A Chameleon takes the colour of a neighbour, and faces the way that it moves.
// The Act that it gets from Critter calls these two steps.
type Chameleon struct{ actor.Critter }

func (c *Chameleon) ProcessActors(w *actor.World, neighbors []actor.Actor) error {
	// TODO: part 7 of README.md.
	return nil
}

func (c *Chameleon) MakeMove(w *actor.World, loc grid.Location) error {
	// TODO: part 7 of README.md.
	return nil
}
