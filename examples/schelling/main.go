// Schelling runs the model of segregation in the folder town, and prints the
// mean outcome over some runs.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/gridworld/gridworld/examples/schelling/town"
	"github.com/gridworld/gridworld/study"
	"github.com/gridworld/gridworld/view"
)

var (
	size  = flag.String("size", "small", "small or large")
	seed  = flag.Uint64("seed", 1, "the seed")
	runs  = flag.Int("runs", 10, "how many runs to average")
	watch = flag.Bool("view", false, "watch one run in the browser")
)

func main() {
	flag.Parse()
	plan, ok := map[string]town.Plan{"small": town.Small, "large": town.Large}[*size]
	if !ok || *runs < 1 {
		log.Fatal("-size must be small or large, and -runs at least 1")
	}
	if *watch {
		log.Fatal(view.Serve(context.Background(), plan.Setup, view.WithSeed(*seed), view.WithTitle("Schelling")))
	}
	sweep := study.Repeat(plan.Setup, *runs, town.Steps, town.Measure)
	sweep.Seed, sweep.LastOnly = *seed, true
	results, err := sweep.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("After %d steps, the mean of %d runs:\n", town.Steps, *runs)
	fmt.Printf("own-group neighbours %.3f\n", results.Mean("alike")[0])
	fmt.Printf("moves in all         %.0f\n", results.Mean("moves")[0])
}
