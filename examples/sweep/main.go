// Sweep runs Schelling's model for each number of own-group neighbours that
// residents might want, and writes CSV. With -shard i/n it does part i of n,
// counting from 0, and the parts joined in order are the whole.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gridworld/gridworld/examples/schelling/town"
	"github.com/gridworld/gridworld/study"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed")
	runs  = flag.Int("runs", 20, "how many runs for each value")
	shard = flag.String("shard", "0/1", "the part of the sweep to do, as i/n")
)

func main() {
	flag.Parse()
	var i, n int
	if _, err := fmt.Sscanf(*shard, "%d/%d\n", &i, &n); err != nil || i < 0 || i >= n || *runs < 1 {
		log.Fatal("-shard must be i/n with i from 0 to n-1, and -runs at least 1")
	}
	type params struct{ Min int }
	sweep := study.Sweep[params]{
		Params: []params{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}}, Repeats: *runs, Seed: *seed,
		Steps: town.Steps, LastOnly: true,
		Setup: func(p params, seed uint64) (study.Trial, error) {
			plan := town.Small
			plan.Min = p.Min
			w, err := plan.Setup(seed)
			return study.Trial{World: w, Measures: []study.Measure{town.Measure}}, err
		},
	}
	first, end := sweep.Len()*i/n, sweep.Len()*(i+1)/n
	if first < end && term.IsTerminal(int(os.Stderr.Fd())) {
		bar := progressbar.Default(int64(end-first), "runs")
		sweep.Progress = func(done, _ int) { bar.Set(done) }
	}

	// After Ctrl-C or a failure, the runs that finished are still written.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	results, runErr := sweep.RunRange(ctx, first, end)
	var table bytes.Buffer
	csvErr := results.WriteCSV(&table)
	if i > 0 {
		table.ReadString('\n') // only the first part has the header
	}
	_, writeErr := table.WriteTo(os.Stdout)
	if err := errors.Join(runErr, csvErr, writeErr); err != nil {
		log.Fatal(err)
	}
}
