package main

import (
	"testing"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
)

func TestCrabEatsInFrontAndWalksSideways(t *testing.T) {
	run := gridtest.New(t, `
		***
		*r.
		***`, kinds...)
	run.Expect(1, `
		...
		*.r
		***`)
}

func TestCrabTurnsWhenItCannotMove(t *testing.T) {
	run := gridtest.New(t, "#r#", kinds...)
	run.Expect(1, "#r#")
	if d := run.World().At(grid.At(0, 1)).Direction(); d != grid.East && d != grid.West {
		t.Errorf("the crab faces %v", d)
	}
}
