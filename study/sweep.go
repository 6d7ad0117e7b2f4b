package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/batch"
	"github.com/gridworld/gridworld/internal/guard"
	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/internal/splitmix"
)

// A Sweep is Repeats runs for each of Params. Runs are numbered from 0, all
// those of the first parameter first.
type Sweep[P any] struct {
	Params  []P
	Repeats int // 0 means 1
	Steps   int // of each run, unless its world stops sooner

	// Setup builds a run, and must pass the seed to actor.WithSeed. It is called
	// from many goroutines at once.
	Setup func(params P, seed uint64) (Trial, error)

	// Seed and a run's index alone decide that run's seed. No two runs share a
	// seed, and each has at most 15 digits, which a spreadsheet keeps.
	Seed uint64

	LastOnly bool // measure only after the last step, or at the stop
	Workers  int  // 0 means one for each core

	// Progress, if set, is called after each run, one call at a time.
	Progress func(done, total int)

	// Seeds, if there are any, have each of Params run once from each of them.
	// Seed is then not used, and Repeats should be left 0.
	Seeds []uint64

	// Every, if above 1, measures only step 0, every so many steps, and the last.
	Every int
}

// A Trial is a world that is ready to run, and what to measure in it. With no
// measures, [Counts] is taken.
type Trial struct {
	World    *actor.World
	Measures []Measure
}

// Repeat returns the sweep that runs one set-up from many seeds.
func Repeat(setup actor.Setup, repeats, steps int, measures ...Measure) Sweep[struct{}] {
	return Sweep[struct{}]{
		Params: make([]struct{}, 1), Repeats: repeats, Steps: steps,
		Setup: func(_ struct{}, seed uint64) (Trial, error) {
			w, err := setup(seed)
			return Trial{w, measures}, err
		},
	}
}

// Len returns the number of runs.
func (s Sweep[P]) Len() int { return len(s.Params) * s.repeats() }

func (s Sweep[P]) repeats() int { return cmp.Or(len(s.Seeds), max(1, s.Repeats)) }

// Run makes every run, as [Sweep.RunRange] does.
func (s Sweep[P]) Run(ctx context.Context) (Results[P], error) { return s.RunRange(ctx, 0, s.Len()) }

// RunRange makes the runs with indices from first up to but not including end.
// The results are the same whatever the range and the number of workers, so
// separate machines can each take a part of one sweep.
//
// It always returns the runs that finished. A run that fails or panics does not
// stop the others, and is a [*RunError] in the error. Once ctx is done, runs
// stop at their next step and the error includes the context's.
//
// It is an error too if the set-up ignores its seed, which shows when worlds
// draw on their chance and yet all repeats end the same.
func (s Sweep[P]) RunRange(ctx context.Context, first, end int) (Results[P], error) {
	switch {
	case s.Setup == nil || len(s.Params) == 0:
		return nil, errors.New("a sweep needs a Setup and at least one value in Params")
	case min(s.Repeats, s.Steps, s.Workers, s.Every) < 0:
		return nil, errors.New("a sweep's Repeats, Steps, Workers and Every cannot be negative")
	case s.Repeats != 0 && s.Repeats != s.repeats():
		return nil, fmt.Errorf("a sweep with %d Seeds cannot have %d Repeats; leave Repeats out", len(s.Seeds), s.Repeats)
	case first < 0 || end < first || end > s.Len():
		return nil, fmt.Errorf("runs %d up to %d are not among the sweep's %d", first, end, s.Len())
	}
	var (
		seeds   batch.SeedWatch
		mu      sync.Mutex
		done    int
		results Results[P]
		failed  failures
	)
	type outcome struct {
		result Result[P]
		err    error
	}
	work := func(index int) *outcome {
		result := s.blank(index)
		err := guard.Run(func() error { return s.run(ctx, &result, &seeds) })
		if err != nil && errors.Is(err, ctx.Err()) {
			return nil
		}
		mu.Lock()
		defer mu.Unlock()
		if done++; s.Progress != nil {
			s.Progress(done, end-first)
		}
		return &outcome{result, err}
	}
	batch.InOrder(ctx, batch.Range{First: first, End: end, Workers: s.Workers}, work, func(o *outcome) error {
		switch {
		case o == nil: // cancelled
		case o.err == nil:
			results = append(results, o.result)
		default:
			failed = append(failed, &RunError{o.result.Index, o.result.Seed, fmt.Sprintf("%+v", o.result.Params), o.err})
		}
		return nil
	})
	if done < end-first {
		return results, errors.Join(ctx.Err(), failed.err(), seeds.Err())
	}
	if seeds.Err() != nil {
		return results, errors.Join(failed.err(), seeds.Err())
	}
	return results, failed.err()
}

// blank returns a run that is yet to be made.
func (s Sweep[P]) blank(index int) Result[P] {
	choice := index / s.repeats()
	result := Result[P]{Index: index, Seed: runSeed(s.Seed, index), Params: s.Params[choice], Recording: &Recording{choice: choice}}
	if len(s.Seeds) > 0 {
		result.Seed = s.Seeds[index%len(s.Seeds)]
	}
	return result
}

func (s Sweep[P]) run(ctx context.Context, result *Result[P], seeds *batch.SeedWatch) error {
	trial, err := s.Setup(result.Params, result.Seed)
	if err != nil {
		return err
	}
	if trial.World == nil {
		return errors.New("the set-up returned no world")
	}
	r := result.Recording
	recorder := series.NewRecorder(&r.table, trial.Measures, Counts)
	schedule := series.Schedule{Every: s.Every, LastOnly: s.LastOnly}
	if err := schedule.Follow(trial.World, &r.table, recorder.Take, func() error { return trial.World.Run(ctx, s.Steps) }); err != nil {
		return err
	}
	result.Reason, result.Stopped = trial.World.Stopped()
	if s.repeats() > 1 {
		seeds.See(r.choice, result.Seed, trial.World, &r.table)
	}
	return nil
}

// runSeed strides by an odd number, so it repeats only after 2^48 runs.
func runSeed(base uint64, index int) uint64 {
	return (splitmix.Mix(base+1) + uint64(index)*0x9e3779b97f4b) % (1 << 48)
}
