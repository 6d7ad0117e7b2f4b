package main

import (
	"testing"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
)

func TestChameleonTakesAColourAndFacesItsMove(t *testing.T) {
	run := gridtest.New(t, "*c.\nFlower 0 0 #640000", kinds...)
	run.Expect(1, "*.c")
	if c := run.World().At(grid.At(0, 2)); c.Color().R != 95 || c.Color().B != 0 || c.Direction() != grid.East {
		t.Errorf("the chameleon is %v and faces %v", c.Color(), c.Direction())
	}
}
