// Package gridtest tests actors. A test of one is a picture before and a
// picture after:
//
//	func TestWanderer(t *testing.T) {
//		run := gridtest.New(t, "W..#", board.KindOf[Wanderer]('W'))
//		run.Expect(3, "..W#")
//	}
//
// [Run.Golden] compares a whole run with a saved one, [Hold] keeps an actor to
// rules at every turn, and [Repeatable] finds stray randomness. [Boards] and
// [Course] grade an actor on a folder of boards.
//
// Any failure ends its own test and no other. That includes an actor that
// returns an error, panics or never returns. It cannot include endless
// recursion or endless allocation, which end the whole program.
package gridtest

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
)

// A Run is a world under test.
type Run struct {
	// Timeout is how long one turn may take. It starts at five seconds, and 0
	// is no limit, as a debugger needs.
	Timeout time.Duration

	t     testing.TB
	world *actor.World
	kinds []board.Kind
	watch watch
}

// New starts a run from the text of a board file, which may be just a picture.
// Kinds are your own, for this picture and those to come.
func New(t testing.TB, start string, kinds ...board.Kind) *Run {
	t.Helper()
	b, err := board.Parse(start, kinds...)
	if err != nil {
		t.Fatalf("cannot read the starting board: %v\nA kind of your own needs an argument such as board.KindOf[MyActor]('m').", err)
	}
	return Start(t, b.Setup, b.Seed(), kinds...)
}

// Start starts a run from a set-up. Kinds give your own actors their glyphs.
func Start(t testing.TB, setup actor.Setup, seed uint64, kinds ...board.Kind) *Run {
	t.Helper()
	r := &Run{Timeout: 5 * time.Second, t: t, kinds: kinds}
	r.guard(func() (err error) {
		if r.world, err = setup(seed); err == nil && r.world == nil {
			err = errors.New("it returned no world")
		}
		if err != nil {
			return fmt.Errorf("the set-up failed: %w", err)
		}
		r.world.AroundAct(func(a actor.Actor, act func() error) error { return r.watch.turn(r.world, a, act) })
		return nil
	})
	return r
}

// World returns the world, to look at or to change between steps.
func (r *Run) World() *actor.World { return r.world }

// Step takes some steps.
func (r *Run) Step(steps int) {
	r.t.Helper()
	r.run(steps, func() error { return nil })
}

// Expect takes some steps, and then checks that the world looks like the
// picture want. Spaces, blank lines and // comments in it do not count. It
// cannot show directions or colours: for those, look at [Run.World].
func (r *Run) Expect(steps int, want string) {
	r.t.Helper()
	r.Step(steps)
	if report := r.compare(want); report != "" {
		r.t.Fatalf("after step %d, %s", r.world.Steps(), report)
	}
}

// run takes some steps, and calls check before the first and after each.
func (r *Run) run(steps int, check func() error) {
	r.t.Helper()
	if steps < 0 {
		r.t.Fatalf("cannot take %d steps", steps)
	}
	r.guard(func() error {
		for step := 0; ; step++ {
			if err := check(); err != nil || step == steps {
				return err
			}
			r.watch.enter(place{step: r.world.Steps() + 1})
			if err := r.world.Step(); err != nil {
				return err
			}
		}
	})
}
