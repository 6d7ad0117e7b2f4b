package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestTheRunEndsWithTheCatch(t *testing.T) {
	Equal(t, "ending", modeltest.Ending(t, setup, struct{}{}, 1), "step 20: the target is caught")
	Equal(t, "lead at the end", modeltest.Means(t, setup, struct{}{}, 50, 1000)["lead"], 0)
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.Check(t, setup, struct{}{}, 25) }
