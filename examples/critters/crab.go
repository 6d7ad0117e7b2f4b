package main

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A CrabCritter eats from the three cells in front of it, and walks sideways.
// When it cannot, it turns left or right.
type CrabCritter struct{ actor.Critter }

func (c *CrabCritter) ChooseActors(w *actor.World, actors []actor.Actor) []actor.Actor {
	for a := range w.Neighbors(c.Location()) {
		if c.angleTo(w, a.Location()) <= 45 {
			actors = append(actors, a)
		}
	}
	return actors
}

func (c *CrabCritter) ListMoves(w *actor.World, moves []grid.Location) []grid.Location {
	for loc := range w.EmptyNeighbors(c.Location()) {
		if c.angleTo(w, loc) == 90 {
			moves = append(moves, loc)
		}
	}
	return moves
}

func (c *CrabCritter) MakeMove(w *actor.World, loc grid.Location) error {
	if loc == c.Location() {
		c.Turn([]grid.Direction{grid.Left, grid.Right}[w.Rand().IntN(2)])
	}
	return c.Critter.MakeMove(w, loc)
}

func (c *CrabCritter) angleTo(w *actor.World, loc grid.Location) int {
	return c.Direction().AngleTo(w.Toward(c.Location(), loc))
}
