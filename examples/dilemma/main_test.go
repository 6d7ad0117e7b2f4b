package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestOutcomesMatchTheReference(t *testing.T) {
	const runs = 4
	Near(t, "cooperators", modeltest.Means(t, setup, standard, runs, 200)["cooperators"], runs, 0.314, 0.017)
}

func TestRestoresAndRecolors(t *testing.T) {
	modeltest.Check(t, setup, Plan{Side: 15, Cooperators: 0.9, Temptation: 1.85}, 10)
}
