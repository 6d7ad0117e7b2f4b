package main

import (
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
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
