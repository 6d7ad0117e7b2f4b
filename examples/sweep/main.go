// Sweep runs Schelling's model for each number of own-group neighbours that
// residents might want, and writes CSV. With -shard i/n it does part i of n,
// counting from 0, and the parts joined in order are the whole.
package main

import (
	"github.com/gridworld/gridworld/examples/schelling/town"
	"github.com/gridworld/gridworld/lab"
	"github.com/gridworld/gridworld/view"
)

type params struct {
	Min int `help:"own-group neighbours that a resident wants" min:"0" max:"8"`
}

func setup(p params, seed uint64) (view.Scene, error) {
	plan := town.Small
	plan.Min = p.Min
	return plan.Scene(seed)
}

func main() {
	lab.Main(params{}, setup, lab.WithSteps(town.Steps), lab.WithRuns(20), lab.WithFlags("-min", "1:8:1", "-last-only", "-csv", "-"))
}
