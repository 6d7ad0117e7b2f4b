// Schelling runs the model of segregation in the folder town.
package main

import (
	"github.com/gridworld/gridworld/examples/schelling/town"
	"github.com/gridworld/gridworld/lab"
)

func main() {
	sizes := lab.WithPresets("size", map[string]town.Plan{"small": town.Small, "large": town.Large})
	lab.Main(town.Small, town.Plan.Scene, sizes, lab.WithSteps(town.Steps), lab.WithRuns(10), lab.WithTitle("Schelling"))
}
