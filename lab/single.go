package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/internal/guard"
	"github.com/gridworld/gridworld/internal/progress"
	"github.com/gridworld/gridworld/lab/internal/store"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/view"
)

// A single is one run that is drawn, recorded, saved or resumed.
type single[P any] struct {
	*job[P]
	scene     view.Scene
	left      int // steps
	run       store.Run
	page      bytes.Buffer
	animation *render.Animation // or nil
	saver     *saver            // or nil
}

func (j *job[P]) single(ctx context.Context, o *outputs) error {
	s := &single[P]{job: j}
	if err := errors.Join(
		j.add(j.png, cli.Binary, func(out io.Writer) error {
			return guard.Run(func() error { return png.Encode(out, render.World(s.scene.World, s.looks()...)) })
		}),
		j.add(j.gif, cli.Binary, func(out io.Writer) error { return s.animation.WriteGIF(out) }),
		j.add(j.html, cli.Markup, func(out io.Writer) error {
			_, err := s.page.WriteTo(out)
			return err
		}),
		s.openSaver(),
	); err != nil {
		return cli.BadInput(err)
	}
	if s.saver != nil {
		cli.Linger(ctx)
	}
	err := guard.Run(func() error { return s.make(ctx, o) })
	switch {
	case err == nil:
		return errors.Join(s.saver.failure(), o.flush(), j.files.Finish())
	case cli.Status(err) == 2 || errors.Is(err, ctx.Err()):
		return err
	}
	return errors.Join(j.failed(0, err), s.saver.failure())
}

func (s *single[P]) make(ctx context.Context, o *outputs) error {
	if err := s.begin(); err != nil {
		return err
	}
	if err := s.planAnimation(ctx); err != nil {
		return err
	}
	if s.html != "" {
		if err := s.record(ctx); err != nil || len(o.sinks) == 0 && s.png+s.gif+s.save == "" {
			return err
		}
	}
	if err := s.follow(s.scene, &s.run, func() error { return s.step(ctx) }); err != nil {
		return err
	}
	return o.add(0, &s.run)
}

// begin builds the run, and restores it if it is resumed.
func (s *single[P]) begin() (err error) {
	if s.scene, err = s.sceneOf(0); err != nil {
		return err
	}
	s.left = s.steps
	if err := s.restore(); err != nil {
		return cli.BadInputf("cannot resume %s: %w", s.resume, err)
	}
	if s.saver != nil {
		if err := s.scene.World.Save(io.Discard); err != nil {
			return cli.BadInputf("-save: %w", err)
		}
	}
	return nil
}

// twin returns a second scene, as the run's own is before it is stepped.
func (s *single[P]) twin() (view.Scene, error) {
	other := &single[P]{job: s.job}
	err := other.begin()
	return other.scene, err
}

// record makes the page of -html, which steps a scene of its own.
func (s *single[P]) record(ctx context.Context) error {
	scene, err := s.twin()
	if err != nil {
		return err
	}
	if err = view.WriteHTML(ctx, &s.page, scene, s.left, s.viewOptions()...); errors.Is(err, view.ErrTooLarge) {
		return cli.BadInput(err)
	}
	return err
}

// step takes the steps that are left, and draws and saves between them.
func (s *single[P]) step(ctx context.Context) error {
	w := s.scene.World
	bar := progress.New(s.left, "steps", true)
	defer bar.Clear()
	for taken := 0; ; taken++ {
		_, stopped := w.Stopped()
		over := stopped || taken == s.left
		if s.animation != nil && (taken == 0 || over || w.Steps()%s.every == 0) {
			if err := s.animation.AddWorld(w); err != nil {
				return err
			}
		}
		if s.saver != nil && (over || ctx.Err() != nil || s.saver.isDue()) {
			s.saver.save(w, &s.run)
		}
		switch {
		case over:
			return nil
		case ctx.Err() != nil:
			return s.interrupted(w, ctx.Err())
		}
		if err := w.Step(); err != nil {
			return err
		}
		bar.Add(1)
	}
}

func (s *single[P]) interrupted(w *actor.World, cause error) error {
	switch {
	case s.saver == nil:
		return cause
	case s.saver.failure() != nil:
		return interruption{s.saver.failure().Error(), cause}
	}
	return interruption{fmt.Sprintf("step %d is saved, and -resume %s goes on from there", w.Steps(), s.save), cause}
}

func (s *single[P]) looks() []render.Option {
	return []render.Option{render.WithLayer(s.scene.Layer), render.WithCover(s.scene.Cover)}
}

// planAnimation picks the largest cells at which all the frames fit a GIF. If
// the usual ones may not, it rehearses the run, which may stop long before -steps.
func (s *single[P]) planAnimation(ctx context.Context) error {
	const usual, smallest, largest = 0, 1, 48
	fits := func(size, steps int) bool {
		s.animation = render.NewAnimation(append(s.looks(), render.WithCellSize(size))...)
		return s.animation.CheckSize(s.scene.World.Bounds(), steps/s.every+3) == nil
	}
	if s.gif == "" || fits(usual, s.left) {
		return nil
	}
	if !fits(smallest, s.left) {
		return fmt.Errorf("%w for %d steps; use fewer -steps, or -every to skip some, or -png for the last", render.ErrTooLarge, s.left)
	}
	rehearsal, err := s.twin()
	if err != nil {
		return err
	}
	w := rehearsal.World
	if err := w.Run(ctx, s.left); err != nil {
		return err
	}
	steps := w.Steps() - s.scene.World.Steps()
	if !fits(usual, steps) {
		for size := largest; !fits(size, steps); size-- {
		}
	}
	return nil
}
