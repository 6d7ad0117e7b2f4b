package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridworld/gridworld/internal/batch"
	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/internal/guard"
	"github.com/gridworld/gridworld/internal/progress"
	"github.com/gridworld/gridworld/lab/internal/store"
)

// A sweep makes a job's runs on all cores, and streams them to the outputs.
type sweep[P any] struct {
	*job[P]
	folder *store.Folder // or nil
	seeds  batch.SeedWatch
}

// An outcome is what came of one run.
type outcome struct {
	index int
	run   *store.Run
	err   error // the run's own
	fatal error // the folder's, which ends the sweep
}

const (
	mostFailuresNamed = 100

	// Finished runs wait for an earlier, slower one. So many may for each worker.
	runsAhead, runsAheadWithActors = 32, 2
)

func (j *job[P]) sweep(ctx context.Context, o *outputs) error {
	cli.Linger(ctx)
	s := &sweep[P]{job: j}
	if j.work != "" {
		var err error
		if s.folder, err = store.Open(j.work, j.stored()); err != nil {
			return cli.BadInputf("cannot use the folder %s: %w", j.work, err)
		}
		j.keepsActors = s.folder.Settings.Actors
	}
	runs := batch.Range{Workers: j.workers, Ahead: runsAhead}
	if runs.First, runs.End = j.part(j.design.Len()); j.keepsActors {
		runs.Ahead = runsAheadWithActors
	}
	total := runs.End - runs.First

	var failures []error
	failed := 0
	bar := progress.New(total, "runs", total > 1 && j.csv != "-")
	err := batch.InOrder(ctx, runs, func(index int) outcome { return s.obtain(ctx, index) }, func(next outcome) error {
		bar.Add(1)
		switch {
		case next.fatal != nil:
			return next.fatal
		case next.err == nil:
			return o.add(next.index, next.run)
		case errors.Is(next.err, ctx.Err()):
			return next.err
		}
		if failed++; failed <= mostFailuresNamed {
			failures = append(failures, j.failed(next.index, brief(next.err, failed > 1)))
		}
		return nil
	})
	bar.Clear()
	if failed > 0 && total > 1 {
		failures = append(failures, errSomeFailed(failed, total))
	}
	if err == nil && o.taken+failed < total {
		err = ctx.Err()
	}
	switch {
	case err != nil && errors.Is(err, ctx.Err()):
		return errors.Join(append(failures, o.flush(), s.interrupted(err))...)
	case err != nil:
		return errors.Join(append(failures, err)...)
	case o.taken == 0 && failed > 0: // no file is replaced with an empty one
		return errors.Join(failures...)
	}
	if err := s.seeds.Err(); err != nil {
		if s.folder != nil {
			s.folder.Forget(runs.First, runs.End) // or the next call would take them as sound
		}
		return errors.Join(append(failures, err)...)
	}
	if j.onlyStores() {
		_, err = fmt.Fprintf(j.out, "The %d runs of shard %s are in %s. When all shards are done, the same command without -shard gives the outputs.\n", o.taken, j.shard, j.work)
	}
	return errors.Join(append(failures, err, o.flush(), j.files.Finish())...)
}

// obtain loads a run from the folder, or else makes it.
func (s *sweep[P]) obtain(ctx context.Context, index int) outcome {
	o := outcome{index: index}
	if s.folder != nil {
		if o.run, o.fatal = s.folder.Load(index); o.run != nil || o.fatal != nil {
			return o
		}
	}
	run := new(store.Run)
	call := guard.Start(func() error {
		scene, err := s.sceneOf(index)
		if err != nil {
			return err
		}
		err = s.follow(scene, run, func() error { return scene.World.Run(ctx, s.steps) })
		if err == nil && s.runs > 1 {
			s.seeds.See(s.design.Combination(index), s.design.SeedOf(index), scene.World, &run.Series)
		}
		return err
	})
	if o.run, o.err = run, await(ctx, call); o.err == nil && s.folder != nil {
		o.fatal = s.folder.Store(index, run)
	}
	return o
}

// await returns a run's error. Once ctx is done, it leaves behind a run that is
// stuck in a step.
func await(ctx context.Context, call *guard.Call) error {
	select {
	case <-call.Done():
		return call.Wait()
	case <-ctx.Done():
	}
	select {
	case <-call.Done():
		return call.Wait()
	case <-time.After(time.Second):
		return ctx.Err()
	}
}

// brief leaves out a panic's stack, if one has been shown.
func brief(err error, shown bool) error {
	if crash, ok := err.(*guard.Crash); ok && shown {
		crash.Stack = ""
	}
	return err
}

func errSomeFailed(failed, total int) error {
	if failed > mostFailuresNamed {
		return fmt.Errorf("%d of %d runs failed, of which the first %d are named", failed, total, mostFailuresNamed)
	}
	return fmt.Errorf("%d of %d runs failed", failed, total)
}

func (s *sweep[P]) interrupted(cause error) error {
	switch {
	case s.folder != nil:
		return interruption{"the finished runs are in " + s.work + ", and the same command makes the rest", cause}
	case s.design.Len() > 1:
		return interruption{"with -work DIR, a sweep keeps its finished runs", cause}
	}
	return cause
}

// An interruption is the end of a context, with advice on how to go on.
type interruption struct {
	advice string
	cause  error
}

func (i interruption) Error() string { return "interrupted; " + i.advice }
func (i interruption) Unwrap() error { return i.cause }
