package main

import (
	"image/color"
	"slices"

	"github.com/gridworld/gridworld/actor"
)

// A BlusterCritter brightens while fewer critters than its courage are within
// two cells, and otherwise darkens.
type BlusterCritter struct {
	actor.Critter
	Courage int
}

func (b *BlusterCritter) ChooseActors(w *actor.World, actors []actor.Actor) []actor.Actor {
	return slices.AppendSeq(actors, w.Within(b.Location(), 2))
}

func (b *BlusterCritter) ProcessActors(_ *actor.World, actors []actor.Actor) error {
	change := -20
	if critters := slices.DeleteFunc(actors, isNoCritter); len(critters) < b.Courage {
		change = +20
	}
	shade := func(channel uint8) uint8 { return uint8(max(0, min(255, int(channel)+change))) }
	c := b.Color()
	b.SetColor(color.RGBA{R: shade(c.R), G: shade(c.G), B: shade(c.B), A: c.A})
	return nil
}

func isNoCritter(a actor.Actor) bool { return !actor.Is[*actor.Critter](a) }
