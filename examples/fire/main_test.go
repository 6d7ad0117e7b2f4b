package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestOutcomesMatchTheReference(t *testing.T) {
	const runs = 200
	for _, c := range []struct{ density, burnt, deviation, crossed float64 }{
		{0.55, 0.134, 0.067, 0.008},
		{0.593, 0.49, 0.21, 0.51},
		{0.65, 0.930, 0.029, 0.999},
	} {
		means := modeltest.Means(t, setup, Plan{Side: 100, Density: c.density}, runs, 10000)
		Near(t, fmt.Sprint("burnt at ", c.density), means["burnt"], runs, c.burnt, c.deviation)
		Near(t, fmt.Sprint("crossed at ", c.density), means["crossed"], runs, c.crossed, math.Sqrt(c.crossed*(1-c.crossed)))
	}
}

func TestAFullForestBurnsOneColumnAtAStep(t *testing.T) {
	Equal(t, "full", modeltest.Ending(t, setup, Plan{Side: 12, Density: 1}, 1), "step 12: the fire is out")
	Equal(t, "bare", modeltest.Ending(t, setup, Plan{Side: 12, Density: 0}, 1), "step 1: the fire is out")
}

func TestRestoresAndRecolors(t *testing.T) {
	modeltest.Check(t, setup, Plan{Side: 15, Density: 0.7}, 40)
}
