package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A ChameleonCritter takes the colour of a random neighbour, and faces the way
// that it moves.
type ChameleonCritter struct{ actor.Critter }

func (c *ChameleonCritter) ProcessActors(w *actor.World, actors []actor.Actor) error {
	if len(actors) > 0 {
		c.SetColor(actors[w.Rand().IntN(len(actors))].Color())
	}
	return nil
}

func (c *ChameleonCritter) MakeMove(w *actor.World, loc grid.Location) error {
	if loc != c.Location() {
		c.SetDirection(w.Toward(c.Location(), loc))
	}
	return c.Critter.MakeMove(w, loc)
}
