package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/internal/builtin"
	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/study"
	"github.com/gridworld/gridworld/view"
)

const defaultSteps = 10

// A simulation is a board's world, and the rule for when its run is over.
type simulation struct {
	recipe
	parsed *board.Board
	world  *actor.World
	counts *study.Recording // nil unless the recipe has Counts

	hasPair bool     // the board has exactly two geckos
	last    int      // the step at which to end, at the latest
	meeting *meeting // nil unless the geckos decide when to end
}

// newSimulation sets a run up at step 0. Only a kept one can be saved or restored.
func newSimulation(r recipe, b *board.Board, kept bool) (*simulation, error) {
	w, err := b.Setup(r.Seed)
	if err != nil {
		return nil, cli.BadInput(err)
	}
	s := &simulation{recipe: r, parsed: b, world: w, hasPair: actor.Count[*gecko.PsychicGecko](w) == 2}
	if r.Counts {
		s.counts = study.Record(w)
	}
	if kept && r.Counts {
		w.Keep(append(builtin.Types(), s.counts)...)
	} else if kept {
		w.Keep(builtin.Types()...)
	}
	return s, nil
}

// restoreSimulation reads what save wrote.
func restoreSimulation(file io.Reader) (*simulation, error) {
	in := bufio.NewReader(file)
	r, err := readRecipe(in)
	if err != nil {
		return nil, err
	}
	b, err := board.Read(bytes.NewReader(r.board), "its board", r.Gecko.kind())
	if err != nil {
		return nil, err
	}
	s, err := newSimulation(r, b, true)
	if err != nil {
		return nil, err
	}
	if err := s.world.Restore(in); err != nil {
		return nil, err
	}
	if _, err := in.ReadByte(); err != io.EOF {
		return nil, errors.New("it is damaged: there is more after its end")
	}
	return s, nil
}

func (s *simulation) save(out io.Writer) error {
	if s.meeting != nil {
		s.Seen = s.meeting.seen
	}
	return s.recipe.save(out, s.world)
}

// twin returns a second simulation in the same state.
func (s *simulation) twin() (twin *simulation, err error) {
	if _, kept := s.world.Kept(); kept {
		var saved bytes.Buffer
		if err = s.save(&saved); err == nil {
			twin, err = restoreSimulation(&saved)
		}
	} else {
		twin, err = newSimulation(s.recipe, s.parsed, false)
	}
	if err == nil {
		twin.plan()
	}
	return twin, err
}

// record writes the rest of the run as a page, and leaves s as it is.
func (s *simulation) record(ctx context.Context, out io.Writer) error {
	twin, err := s.twin()
	if err != nil {
		return err
	}
	steps := 0
	if !twin.isOver() {
		steps = twin.last - twin.world.Steps()
	}
	twin.world.AfterStep(func(w *actor.World) error {
		if twin.meeting != nil && twin.meeting.isOver() {
			w.Stop(twin.meeting.outcome())
		}
		return nil
	})
	options := []view.Option{view.WithKinds(s.Gecko.kind())}
	if s.Title != "" {
		options = append(options, view.WithTitle(s.Title))
	}
	err = view.WriteHTML(ctx, out, view.Scene{World: twin.world}, steps, options...)
	if errors.Is(err, view.ErrTooLarge) {
		return cli.BadInput(err)
	}
	return err
}

// plan settles when the run ends.
func (s *simulation) plan() {
	steps, counted := s.parsed.Steps()
	switch {
	case s.Steps != nil:
		s.last = *s.Steps
	case counted:
		s.last = steps
	case s.hasPair:
		s.last, s.meeting = meetingCap, newMeeting(s.world, s.Gecko, s.Seen)
	default:
		s.last = defaultSteps
	}
}

// isOver looks at the world before the first step and after each.
func (s *simulation) isOver() bool {
	_, stopped := s.world.Stopped()
	return stopped || s.meeting != nil && s.meeting.isOver() || s.world.Steps() >= s.last
}

// conclude says why the run ended, if that was not for its count of steps.
func (s *simulation) conclude() error {
	switch reason, stopped := s.world.Stopped(); {
	case stopped:
		note("%s", strings.TrimSuffix(fmt.Sprintf("stopped at step %d: %s", s.world.Steps(), reason), ": "))
	case s.meeting != nil && s.meeting.failure != nil:
		return s.meeting.failure
	case s.meeting != nil:
		note("%s", s.meeting.outcome())
	}
	return nil
}
