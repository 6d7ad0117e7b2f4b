package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/splitmix"
	"github.com/gridworld/gridworld/internal/stacks"
)

// A Sweep is Repeats runs for each of Params. Runs are numbered from 0, all
// those of the first parameter first.
type Sweep[P any] struct {
	Params  []P
	Repeats int // 0 means 1
	Steps   int // of each run

	// Setup builds a run, and must pass the seed to actor.WithSeed. It is called
	// from many goroutines at once.
	Setup func(params P, seed uint64) (Trial, error)

	// Seed and a run's index alone decide that run's seed. No two runs share a
	// seed, and each has at most 15 digits, which a spreadsheet keeps.
	Seed uint64

	LastOnly bool // measure only after the last step
	Workers  int  // 0 means one for each core

	// Progress, if set, is called after each run, one call at a time.
	Progress func(done, total int)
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
func (s Sweep[P]) Len() int { return len(s.Params) * max(1, s.Repeats) }

// Run makes every run, as [Sweep.RunRange] does.
func (s Sweep[P]) Run(ctx context.Context) (Results[P], error) { return s.RunRange(ctx, 0, s.Len()) }

// RunRange makes the runs with indices from first up to but not including end.
// The results are the same whatever the range and the number of workers, so
// separate machines can each take a part of one sweep.
//
// It always returns the runs that finished. A run that fails or panics does not
// stop the others, and is a [*RunError] in the error. Once ctx is done, runs
// stop at their next step and the error includes the context's.
func (s Sweep[P]) RunRange(ctx context.Context, first, end int) (Results[P], error) {
	switch {
	case s.Setup == nil || len(s.Params) == 0:
		return nil, errors.New("a sweep needs a Setup and at least one value in Params")
	case min(s.Repeats, s.Steps, s.Workers) < 0:
		return nil, errors.New("a sweep's Repeats, Steps and Workers cannot be negative")
	case first < 0 || end < first || end > s.Len():
		return nil, fmt.Errorf("runs %d up to %d are not among the sweep's %d", first, end, s.Len())
	}
	var (
		workers errgroup.Group
		mu      sync.Mutex
		results Results[P]
		failed  failures
	)
	workers.SetLimit(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)))
	finish := func(result Result[P], err error) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case err == nil:
			results = append(results, result)
		case errors.Is(err, ctx.Err()):
			return
		default:
			failed = append(failed, &RunError{result.Index, result.Seed, fmt.Sprintf("%+v", result.Params), err})
		}
		if s.Progress != nil {
			s.Progress(len(results)+len(failed), end-first)
		}
	}
	for index := first; index < end && ctx.Err() == nil; index++ {
		workers.Go(func() error {
			result := Result[P]{Index: index, Seed: runSeed(s.Seed, index), Params: s.Params[index/max(1, s.Repeats)]}
			err := errors.New("the run ended its goroutine")
			defer func() {
				if value := recover(); value != nil {
					err = fmt.Errorf("panic: %v\n%s", value, stacks.OfPanic())
				}
				finish(result, err)
			}()
			err = s.run(ctx, &result)
			return nil
		})
	}
	workers.Wait()
	slices.SortFunc(results, func(a, b Result[P]) int { return cmp.Compare(a.Index, b.Index) })
	if len(results)+len(failed) < end-first {
		return results, errors.Join(ctx.Err(), failed.err())
	}
	return results, failed.err()
}

func (s Sweep[P]) run(ctx context.Context, result *Result[P]) error {
	trial, err := s.Setup(result.Params, result.Seed)
	if err != nil {
		return err
	}
	if trial.World == nil {
		return errors.New("the set-up returned no world")
	}
	if !s.LastOnly {
		result.Recording = Record(trial.World, trial.Measures...)
	}
	if err := trial.World.Run(ctx, s.Steps); err != nil {
		return err
	}
	if s.LastOnly {
		result.Recording = Record(trial.World, trial.Measures...)
	}
	return nil
}

// runSeed strides by an odd number, so it repeats only after 2^48 runs.
func runSeed(base uint64, index int) uint64 {
	return (splitmix.Mix(base+1) + uint64(index)*0x9e3779b97f4b) % (1 << 48)
}
