package main

import (
	"errors"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

const (
	steps     = 100
	sheepGain = 5
	wolfGain  = 13
)

// A Plan holds the model's parameters.
type Plan struct {
	Side                        int
	Sheep, Wolves               int
	Regrowth                    int // steps until eaten grass is grown again
	SheepBreeding, WolfBreeding float64
}

var plans = map[string]Plan{
	"small": {Side: 25, Sheep: 60, Wolves: 40, Regrowth: 20, SheepBreeding: 0.2, WolfBreeding: 0.1},
	"large": {Side: 100, Sheep: 1000, Wolves: 500, Regrowth: 10, SheepBreeding: 0.4, WolfBreeding: 0.2},
}

// A meadow is one run of the model.
type meadow struct {
	Plan
	world *actor.World
	grass *grid.Grid[int] // steps until grown
}

// animal is what sheep and wolves have in common.
type animal struct {
	actor.Base
	Energy float64
	meadow *meadow
}

// wander takes a random step, which costs energy.
func (a *animal) wander(w *actor.World) grid.Location {
	a.Energy--
	return w.Bounds().Clamp(a.Location().Adjacent(w.RandomDirection()))
}

// A Sheep eats grass.
type Sheep struct{ animal }

func (s *Sheep) Act(w *actor.World) error {
	here := s.wander(w)
	if err := w.Move(s, here); err != nil {
		return err
	}
	if grass := s.meadow.grass; grass.At(here) == 0 {
		grass.Set(here, s.meadow.Regrowth)
		s.Energy += sheepGain
	}
	switch {
	case s.Energy < 1:
		return w.Remove(s)
	case w.Chance(s.meadow.SheepBreeding):
		s.Energy /= 2
		lamb := *s
		return w.Add(&lamb, here)
	}
	return nil
}

// A Wolf eats sheep.
type Wolf struct{ animal }

// Phase makes the wolves act after all the sheep.
func (*Wolf) Phase() int { return 1 }

func (f *Wolf) Act(w *actor.World) error {
	here := f.wander(w)
	if err := w.Move(f, here); err != nil {
		return err
	}
	if prey, ok := actor.RandomAt[*Sheep](w, here); ok {
		f.Energy += wolfGain
		if err := w.Remove(prey); err != nil {
			return err
		}
	}
	switch {
	case f.Energy < 0:
		return w.Remove(f)
	case w.Chance(f.meadow.WolfBreeding):
		f.Energy /= 2
		cub := *f
		return w.Add(&cub, here)
	}
	return nil
}

func newMeadow(p Plan, seed uint64) (*meadow, error) {
	w, err := actor.NewWorld(p.Side, p.Side, actor.WithSeed(seed), actor.WithStacking(), actor.WithOrder(actor.Shuffled))
	if err != nil {
		return nil, err
	}
	m := &meadow{p, w, grid.Over[int](w.Bounds())}
	countdowns := m.grass.Cells()
	for _, cell := range w.Rand().Perm(len(countdowns))[len(countdowns)/2:] {
		countdowns[cell] = 1 + w.Rand().IntN(p.Regrowth)
	}
	w.AfterStep(m.grow)

	newAnimal := func(gain int) animal { return animal{Energy: float64(1 + w.Rand().IntN(2*gain)), meadow: m} }
	return m, errors.Join(
		w.Scatter(p.Sheep, func() actor.Actor { return &Sheep{newAnimal(sheepGain)} }),
		w.Scatter(p.Wolves, func() actor.Actor { return &Wolf{newAnimal(wolfGain)} }),
	)
}

func (m *meadow) grow(*actor.World) error {
	countdowns := m.grass.Cells()
	for cell, left := range countdowns {
		countdowns[cell] = max(0, left-1)
	}
	return nil
}

// measure records the amount of grown grass.
func (m *meadow) measure(_ *actor.World, record func(series string, value float64)) {
	grown := 0.0
	for _, left := range m.grass.Cells() {
		if left == 0 {
			grown++
		}
	}
	record("grass", grown)
}
