package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/internal/params"
	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/lab/internal/report"
	"github.com/gridworld/gridworld/lab/internal/space"
	"github.com/gridworld/gridworld/lab/internal/store"
	"github.com/gridworld/gridworld/study"
	"github.com/gridworld/gridworld/view"
)

// mostRuns is the limit on the runs of one sweep.
const mostRuns = 10_000_000

// A job is a request, settled for a model.
type job[P any] struct {
	*model[P]
	*request
	space       *space.Space[P]
	design      report.Design
	keepsActors bool
	resumed     *store.Checkpoint // or nil

	out   io.Writer
	files *cli.Outputs
}

func newJob[P any](m *model[P], r *request, out io.Writer, files *cli.Outputs) (*job[P], error) {
	j := &job[P]{model: m, request: r, keepsActors: r.actors != "", out: out, files: files}
	if err := j.readResumed(); err != nil {
		return nil, fmt.Errorf("cannot resume %s: %w", r.resume, err)
	}
	base, err := m.paramsOf(r.preset)
	if err != nil {
		return nil, err
	}
	if j.space, err = space.New(m.fields, base, r.lists); err != nil {
		return nil, err
	}
	j.design = report.Design{Axes: j.space.Axes, Seed: r.seed, Runs: r.runs}
	if r.oneRun() != "" {
		for i, axis := range j.design.Axes {
			if len(axis.Values) > 1 && r.given[axis.Flag] {
				return nil, fmt.Errorf("-%s is for one run, so -%s takes one value", r.oneRun(), axis.Flag)
			}
			j.design.Axes[i].Values = axis.Values[:1] // of a list that is the model's default
		}
	}
	if j.design.Axes.Len() > mostRuns/r.runs {
		return nil, fmt.Errorf("that is more than the limit of %d runs; use fewer values or fewer -runs", mostRuns)
	}
	return j, nil
}

func (j *job[P]) schedule() series.Schedule {
	return series.Schedule{Every: j.every, LastOnly: j.lastOnly}
}

// sceneOf builds a run.
func (j *job[P]) sceneOf(index int) (view.Scene, error) {
	return j.build(j.space.At(j.design.Combination(index)), j.design.SeedOf(index))
}

// follow measures a scene into run while step steps it.
func (j *job[P]) follow(scene view.Scene, run *store.Run, step func() error) error {
	recorder := series.NewRecorder(&run.Series, scene.Measures, study.Counts)
	take := func(w *actor.World) error {
		if j.keepsActors {
			run.Actors.Add(w)
		}
		return recorder.Take(w)
	}
	err := j.schedule().Follow(scene.World, &run.Series, take, step)
	run.Reason, run.Stopped = scene.World.Stopped()
	return err
}

// failed names a run that failed, with the flags that repeat it.
func (j *job[P]) failed(index int, err error) error {
	var flags []string
	if j.preset != "" {
		flags = append(flags, "-"+j.presetFlag+" "+params.ShellWord(j.preset))
	}
	for i, value := range j.design.Axes.Values(j.design.Combination(index)) {
		flags = append(flags, j.design.Axes[i].Arg(value))
	}
	flags = append(flags, fmt.Sprintf("-seed %d -runs 1 -steps %d", j.design.SeedOf(index), j.steps))
	return fmt.Errorf("run %d (%s): %w", index, strings.Join(flags, " "), trimmed{err})
}

// trimmed drops the line ending after a panic's stack.
type trimmed struct{ error }

func (t trimmed) Error() string { return strings.TrimSpace(t.error.Error()) }
func (t trimmed) Unwrap() error { return t.error }

// stored returns the settings as a file keeps them.
func (j *job[P]) stored() store.Settings {
	s := store.Settings{
		Model: j.digest(j.space.At(0), j.seed), Preset: j.preset,
		Seed: j.seed, Runs: j.runs, Steps: j.steps, Every: j.every, LastOnly: j.lastOnly, Actors: j.keepsActors,
	}
	for _, axis := range j.design.Axes {
		s.Fields = append(s.Fields, store.Field{Flag: axis.Flag, Values: axis.Values})
	}
	return s
}

func (j *job[P]) viewOptions() []view.Option {
	return []view.Option{view.WithTitle(cmp.Or(j.title, programName())), view.WithKinds(j.kinds...), view.WithSeed(j.seed), view.WithOutput(j.out)}
}

// serve shows the run in the browser until ctx is done.
func (j *job[P]) serve(ctx context.Context) error {
	options := j.viewOptions()
	if j.addr != "" {
		options = append(options, view.WithAddr(j.addr))
	}
	if j.noOpen {
		options = append(options, view.WithoutBrowser())
	}
	err := view.ServeModel(ctx, j.space.At(0), j.setup, options...)
	if _, bad := errors.AsType[*net.AddrError](err); bad {
		return cli.BadInput(err)
	}
	return err
}
