package town_test

import (
	"testing"

	"github.com/gridworld/gridworld/examples/schelling/town"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/study"
)

func TestOutcomesMatchTheReference(t *testing.T) {
	for _, c := range []struct {
		plan         town.Plan
		runs         int
		alike, moves [2]float64
	}{
		{town.Small, 200, [2]float64{5.217, 0.084}, [2]float64{1653, 101}},
		{town.Large, 20, [2]float64{16.28, 0.22}, [2]float64{7030, 223}},
	} {
		sweep := study.Repeat(c.plan.Setup, c.runs, town.Steps, town.Measure)
		sweep.LastOnly = true
		results := Must(sweep.Run(t.Context()))
		Near(t, "own-group neighbours", results.Mean("alike")[0], c.runs, c.alike[0], c.alike[1])
		Near(t, "moves", results.Mean("moves")[0], c.runs, c.moves[0], c.moves[1])
	}
}
