package main

import (
	"fmt"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/study"
)

func TestOutcomesMatchTheReference(t *testing.T) {
	// For steps 10 and 100: the mean and deviation of sheep, wolves and grass.
	reference := map[string]map[int][6]float64{
		"small": {10: {77.1, 11.7, 55.8, 8.1, 236, 19}, 100: {86.2, 16.1, 19.5, 9.1, 242, 37}},
		"large": {10: {2659, 85, 1405, 56, 4015, 99}, 100: {1366, 118, 2372, 167, 5969, 210}},
	}
	for size, runs := range map[string]int{"small": 200, "large": 10} {
		results := Must(study.Sweep[Plan]{Params: []Plan{plans[size]}, Repeats: runs, Steps: steps, Setup: trial}.Run(t.Context()))
		for step, want := range reference[size] {
			for i, series := range []string{"Sheep", "Wolf", "grass"} {
				Near(t, fmt.Sprint(size, " ", series, " at step ", step), results.Mean(series)[step], runs, want[2*i], want[2*i+1])
			}
		}
	}
}
