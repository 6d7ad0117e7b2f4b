package main

import (
	"github.com/gridworld/gridworld/actor"
)

// A KingCrab drives each actor in front of it one cell further away, and
// removes any that has nowhere to go.
type KingCrab struct{ CrabCritter }

func (k *KingCrab) ProcessActors(w *actor.World, actors []actor.Actor) (err error) {
	for _, a := range actors {
		if away := a.Location().Adjacent(w.Toward(k.Location(), a.Location())); w.IsEmpty(away) {
			err = w.Move(a, away)
		} else {
			err = w.Remove(a)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
