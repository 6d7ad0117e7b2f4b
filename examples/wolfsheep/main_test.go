package main

import (
	"fmt"
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestOutcomesMatchTheReference(t *testing.T) {
	// For steps 10 and 100: the mean and deviation of sheep, wolves and grass.
	reference := map[string]map[int][6]float64{
		"small": {10: {77.1, 11.7, 55.8, 8.1, 236, 19}, 100: {86.2, 16.1, 19.5, 9.1, 242, 37}},
		"large": {10: {2659, 85, 1405, 56, 4015, 99}, 100: {1366, 118, 2372, 167, 5969, 210}},
	}
	for size, runs := range map[string]int{"small": 200, "large": 10} {
		for step, want := range reference[size] {
			means := modeltest.Means(t, setup, sizes[size], runs, step)
			for i, series := range []string{"Sheep", "Wolf", "grass"} {
				Near(t, fmt.Sprint(size, " ", series, " at step ", step), means[series], runs, want[2*i], want[2*i+1])
			}
		}
	}
}

func TestASeedAlwaysGivesTheSameHistory(t *testing.T) {
	means := modeltest.Means(t, setup, sizes["small"], 10, 100)
	Equal(t, "sheep, wolves and grass", fmt.Sprintf("%.1f %.1f %.1f", means["Sheep"], means["Wolf"], means["grass"]), "91.1 18.8 245.8")
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.Check(t, setup, sizes["small"], 20) }

func TestFlags(t *testing.T) {
	Says(t, modeltest.Output(t, main, ""), "Sheep  10   99.5", "Wolf  10   18.8", "grass  10  214.2")
	Says(t, modeltest.Output(t, main, "-size large -seed 7 -runs 1 -steps 1"), "1   1275   592   5061\n")
}
