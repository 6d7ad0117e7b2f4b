package main

import (
	"github.com/gridworld/gridworld/actor"
)

// A RockHound eats the rocks next to it, and nothing else.
type RockHound struct{ actor.Critter }

func (h *RockHound) ProcessActors(w *actor.World, actors []actor.Actor) error {
	for _, a := range actors {
		if !actor.Is[*actor.Rock](a) {
			continue
		}
		if err := w.Remove(a); err != nil {
			return err
		}
	}
	return nil
}
