package main

import (
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gridtest"
)

func TestRockHoundEatsOnlyRocks(t *testing.T) {
	run := gridtest.New(t, "*h##", kinds...)
	gridtest.Hold[*RockHound](run, gridtest.ChangesOnlyNeighbors(), gridtest.RemovesNo[*actor.Flower]())
	run.Expect(1, "*.h#")
}
