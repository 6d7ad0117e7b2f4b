package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

func TestTheStringIsTheStack(t *testing.T) {
	s := Must(scene(1))
	theseus := s.World.At(grid.At(0, 0)).(*Theseus)
	rewound := false
	for !theseus.search.Found() {
		before := s.World.Len()
		OK(t, s.World.Step())
		rewound = rewound || s.World.Len() < before
		Equal(t, "cells", s.World.Len(), len(theseus.search.Path()))
	}
	Equal(t, "he backed out of a dead end", rewound, true)
}

func setup(_ struct{}, seed uint64) (view.Scene, error) { return scene(seed) }

func TestTheRunEndsAtTheGoal(t *testing.T) {
	Equal(t, "ending", modeltest.Ending(t, setup, struct{}{}, 1), "step 98: Theseus is out")
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.Check(t, setup, struct{}{}, 60) }
