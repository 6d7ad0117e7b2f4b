package main

import (
	"testing"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
)

func TestBlusterCritterCountsCrittersWithinTwo(t *testing.T) {
	for start, want := range map[string]uint8{"C#b#C#": 80, "C#b##C": 120} {
		run := gridtest.New(t, start+"\nBlusterCritter 0 2 #646464", kinds...)
		run.Expect(1, start)
		if got := run.World().At(grid.At(0, 2)).Color().R; got != want {
			t.Errorf("on %s its brightness is %d, want %d", start, got, want)
		}
	}
}
