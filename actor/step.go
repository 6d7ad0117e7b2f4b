package actor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridworld/gridworld/grid"
)

// An ActError is an error from an actor's turn.
type ActError struct {
	Step     int // counting from 1
	Actor    Actor
	Location grid.Location // where the actor was when it failed
	Err      error
}

// Error names the step, the actor's kind and place, and the cause.
func (e *ActError) Error() string {
	return fmt.Sprintf("step %d: %s at %v: %v", e.Step, Kind(e.Actor), e.Location, e.Err)
}

// Unwrap returns the error that Act returned.
func (e *ActError) Unwrap() error { return e.Err }

var errNestedStep = errors.New("cannot call Step during a step")

// Step gives every actor one turn, then calls the [World.AfterStep] hooks.
//
// An error from Act ends the step and comes back as an [*ActError]. A panic
// passes through. Either way the step counts, the hooks are skipped, and the
// world can step again. Calling Step from inside a step is an error.
func (w *World) Step() error {
	if w.stepping {
		return errNestedStep
	}
	w.stepping = true
	defer func() { w.stepping, w.current = false, nil }()
	if err := w.takeTurns(); err != nil {
		return err
	}
	for _, hook := range w.afterStep {
		if err := hook(w); err != nil {
			return fmt.Errorf("after step %d: %w", w.steps, err)
		}
	}
	return nil
}

func (w *World) takeTurns() error {
	defer func() { w.steps++ }()
	w.lineUp()
	for _, turns := range w.due {
		scattered := w.order != Added && len(turns) > 1000
		for batch := range slices.Chunk(turns, warmBatch) {
			if scattered {
				w.warm(batch)
			}
			if a, err := w.actAll(batch); err != nil {
				return &ActError{Step: w.steps + 1, Actor: a, Location: a.Location(), Err: err}
			}
		}
	}
	return nil
}

// actAll gives each actor that is still there its turn, and returns any that fails.
func (w *World) actAll(turns []ticket) (a Actor, err error) {
	for _, t := range turns {
		s, present := w.redeem(t)
		if !present {
			continue
		}
		if a = s.actor; w.aroundAct == nil {
			err = a.Act(w)
		} else {
			w.current = a
			err = w.aroundAct()
		}
		if err != nil {
			return a, err
		}
	}
	return nil, nil
}

const warmBatch = 64

// warm reads a little of each actor that is about to act. Turns visit memory
// in no order, and fetched together the actors arrive in far less time than
// one by one.
func (w *World) warm(turns []ticket) {
	var actors [warmBatch]Actor
	for i, t := range turns {
		actors[i] = w.slots[t.slot].actor
	}
	var sum uint8
	for _, a := range actors[:len(turns)] {
		if a != nil {
			sum += a.base().tag
		}
	}
	w.warmth = sum
}

// Run takes the given number of steps. It stops at the first error, or between
// steps once ctx is done.
func (w *World) Run(ctx context.Context, steps int) error {
	if steps < 0 {
		return fmt.Errorf("cannot run %d steps", steps)
	}
	for range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := w.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Steps returns the number of steps in which the actors have had their turns:
// 0 inside Act during the first step, and 1 in the hooks after it.
func (w *World) Steps() int { return w.steps }

// AfterStep adds a hook to call at the end of every step, for what is not an
// actor, such as growing grass. Hooks run in the order added, until one fails.
func (w *World) AfterStep(hook func(*World) error) { w.afterStep = append(w.afterStep, hook) }

// AroundAct adds a hook that wraps every turn. The hook calls act, before it
// returns, to let a take the turn. A later hook wraps an earlier one. A plain
// [Rock] takes no turns.
func (w *World) AroundAct(hook func(a Actor, act func() error) error) {
	inner := w.aroundAct
	if inner == nil {
		inner = func() error { return w.current.Act(w) }
	}
	w.aroundAct = func() error { return hook(w.current, inner) }
}
