package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A Chameleon takes the colour of a neighbour, and faces the way that it moves.
// The Act that it gets from Critter calls these two steps.
type Chameleon struct{ actor.Critter }

func (c *Chameleon) ProcessActors(w *actor.World, neighbors []actor.Actor) error {
	if len(neighbors) > 0 {
		c.SetColor(neighbors[w.Rand().IntN(len(neighbors))].Color())
	}
	return nil
}

func (c *Chameleon) MakeMove(w *actor.World, loc grid.Location) error {
	if loc != c.Location() {
		c.SetDirection(c.Location().Toward(loc))
	}
	return c.Critter.MakeMove(w, loc)
}
