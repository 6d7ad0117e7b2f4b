package actor_test

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestTurnByTurnIsTheSameAsStepByStep(t *testing.T) {
	everyWorld(t, func(t *testing.T, options []actor.Option) {
		whole, want := newVillage(t, 3, 12, options)
		OK(t, whole.Run(t.Context(), 15))
		w, got := newVillage(t, 3, 12, options)
		for turn := 0; w.Steps() < 15; turn++ {
			if turn%40 == 39 {
				OK(t, w.Step())
				continue
			}
			next, steps := w.NextActor(), w.Steps()
			Equal(t, "the actor foretold", Must(w.StepOne()) == next && next != nil, true)
			Equal(t, "mid-step", w.MidStep(), w.Steps() == steps)
		}
		Equal(t, "the run", *got, *want)
	})
}

func TestTheLastTurnEndsTheStep(t *testing.T) {
	w, hooks := newWorld(1, 3), 0
	w.AfterStep(func(*actor.World) error { hooks++; return nil })
	turn := func(want actor.Actor, steps int) {
		t.Helper()
		Equal(t, "the actor, steps and hooks", fmt.Sprint(Must(w.StepOne()) == want, w.Steps(), hooks), fmt.Sprint(true, steps, steps))
	}
	turn(nil, 1)
	a, b := new(puppet), new(puppet)
	OK(t, w.Add(a, grid.At(0, 0)), w.Add(b, grid.At(0, 1)), w.Add(rock(), grid.At(0, 2)))
	turn(a, 1)
	turn(b, 2)
	turn(a, 2)
	OK(t, w.Remove(b), w.Add(b, grid.At(0, 1)))
	turn(nil, 3)
	a.act = func(*puppet, *actor.World) error { return w.Remove(b) }
	turn(a, 4)

	a.act = func(*puppet, *actor.World) error { return errors.Join(w.Add(b, grid.At(0, 1)), io.EOF) }
	failed, err := w.StepOne()
	Fails(t, err, "step 5: puppet")
	Equal(t, "who failed, and what is left", failed == a && !w.MidStep() && hooks == 4, true)
	a.act = func(*puppet, *actor.World) error { _, err := w.StepOne(); return err }
	Fails(t, w.Step(), "during a step")
}

func TestAStopLetsItsStepFinish(t *testing.T) {
	w, calls := newWorld(1, 2), 0
	stopper := func(*puppet, *actor.World) error {
		if calls++; w.Steps() == 2 {
			w.Stop(fmt.Sprint("call ", calls))
		}
		return nil
	}
	OK(t, w.Scatter(2, func() actor.Actor { return &puppet{act: stopper} }), w.Run(t.Context(), 2))
	w.AfterStep(func(*actor.World) error { calls++; return nil })
	Equal(t, "stopped", fmt.Sprintln(w.Stopped()), " false\n")
	Must(w.StepOne())
	OK(t, w.Run(t.Context(), 100), w.Run(t.Context(), 1))
	_, err := w.StepOne()
	Equal(t, "refusals", err == actor.ErrStopped && w.Step() == actor.ErrStopped && w.NextActor() == nil, true)
	Equal(t, "steps, calls and the reason", fmt.Sprintln(w.Steps(), calls, first(w.Stopped())), "3 7 call 5\n")
}

func TestWatchSeesEachChangeInOrder(t *testing.T) {
	w := newWorld(2, 1)
	var seen []string
	stop := w.Watch(func(c actor.Change) { seen = append(seen, fmt.Sprint(c.Event, " ", actor.Kind(c.Actor), c.From, c.To)) })
	OK(t, w.Add(new(actor.Bug), grid.At(1, 0)), w.Add(&actor.Flower{}, grid.At(0, 0)), w.Step())
	stop()
	OK(t, w.Run(t.Context(), 9))
	Equal(t, "changes", seen, []string{
		"Arrived Bug(1, 0) (1, 0)", "Arrived Flower(0, 0) (0, 0)",
		"Removed Flower(0, 0) (0, 0)", "Moved Bug(1, 0) (0, 0)", "Arrived Flower(1, 0) (1, 0)",
	})
}

func TestFingerprintSeesTheOrderOfAPile(t *testing.T) {
	seen := map[uint64]bool{}
	for _, order := range []string{"0123", "0132", "1023", "0213", "2013", "2031", "2301", "3201"} {
		w := newWorld(1, 2, actor.WithStacking())
		cast := []actor.Actor{rock(), rock(), new(walker), new(walker)}
		for _, a := range cast {
			OK(t, w.Add(a, grid.At(0, 0)))
		}
		for _, i := range order {
			OK(t, w.Move(cast[i-'0'], grid.At(0, 1)))
		}
		seen[w.Fingerprint()] = true
	}
	Equal(t, "fingerprints", len(seen), 8)
}

func TestFingerprintSeesWhatIsDoneToARock(t *testing.T) {
	w, r := newWorld(1, 2), new(actor.Rock)
	seen := map[uint64]bool{w.Fingerprint(): true}
	for _, change := range []func(){
		func() { OK(t, w.Add(r, grid.At(0, 0))) },
		func() { OK(t, w.Move(r, grid.At(0, 1))) },
		func() { r.Turn(grid.Left) },
		func() { r.SetColor(color.White) },
		func() { r.SetTag(1) },
		func() { OK(t, w.Replace(new(walker), grid.At(0, 1))) },
		func() { OK(t, w.Add(r, grid.At(0, 0))) },
	} {
		change()
		seen[w.Fingerprint()] = true
	}
	Equal(t, "fingerprints", len(seen), 8)
	OK(t, w.Remove(r), w.Remove(w.At(grid.At(0, 1))))
	Equal(t, "empty again", w.Fingerprint(), newWorld(1, 2).Fingerprint())
}
