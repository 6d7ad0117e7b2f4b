// Package gridtest tests actors. A test of one is a picture before and a
// picture after:
//
//	func TestWanderer(t *testing.T) {
//		run := gridtest.New(t, "W..#", board.KindOf[Wanderer]('W'))
//		run.Expect(3, "..W#")
//	}
//
// [Run.Golden] compares a whole run with a saved one, [Hold] keeps an actor to
// rules at every turn, and [Same] compares two set-ups. [Repeatable] finds stray
// randomness, and [Restorable] finds state that is not kept. [Play] tests a game. [Boards] and
// [Course] run an actor on a folder of boards. [Stack], [Search] and [Gecko]
// check a student's answer to a classic exercise.
//
// A run ends early if its world stops, and the test's log gives the reason.
//
// A failure gives the lines that [actor.World.Logf] noted in the failing step, and a
// command that opens that step in the view.
//
// Any failure ends its own test and no other. That includes an actor that
// returns an error, panics or never returns. Endless recursion, which is reported
// briefly, and endless allocation end the whole program; the command
// "gridworld grade" survives those too.
//
// A turn, or any other call of the code under test, may take five seconds. The
// environment variable GRIDTEST_TIMEOUT sets another limit, such as 1m, or 0 for none.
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
	// Timeout is how long one turn may take. It starts at GRIDTEST_TIMEOUT, or
	// five seconds, and 0 is no limit, as a debugger needs.
	Timeout time.Duration

	t     testing.TB
	world *actor.World
	kinds []board.Kind
	watch watch

	seed      uint64
	firstStep int  // of the set-up's world
	isBoard   bool // a board file can describe the world, since it has no hooks
	trail     trail
	failures  *failures // shared by the subtests of one check
}

// New starts a run from the text of a board file, which may be just a picture.
// Kinds are your own, for this picture and those to come.
func New(t testing.TB, start string, kinds ...board.Kind) *Run {
	t.Helper()
	b, err := board.Parse(start, kinds...)
	if err != nil {
		t.Fatalf("cannot read the starting board: %v\nA kind of your own needs an argument such as board.KindOf[MyActor]('m').", err)
	}
	return startBoard(t, b, kinds)
}

func startBoard(t testing.TB, b *board.Board, kinds []board.Kind) *Run {
	t.Helper()
	r := Start(t, b.Setup, b.Seed(), kinds...)
	r.markAsBoard()
	return r
}

// Start starts a run from a set-up. Kinds give your own actors their glyphs.
func Start(t testing.TB, setup actor.Setup, seed uint64, kinds ...board.Kind) *Run {
	t.Helper()
	r, err := start(t, setup, seed, kinds)
	if err != nil {
		r.fatal(err)
	}
	return r
}

func start(t testing.TB, setup actor.Setup, seed uint64, kinds []board.Kind) (*Run, error) {
	t.Helper()
	r := &Run{Timeout: timeLimit(t), t: t, kinds: kinds, watch: watch{doing: runningCode{}}, seed: seed}
	t.Cleanup(r.close)
	return r, r.watch.try(r.Timeout, func() (err error) {
		r.world, err = setup(seed)
		if err == nil && r.world == nil {
			err = errors.New("it returned no world")
		}
		if err != nil {
			return fmt.Errorf("the set-up failed: %w", err)
		}
		r.world.EndWarmUp()
		r.firstStep = r.world.Steps()
		r.watch.setCells(r.world.Bounds().Area())
		r.kinds = board.Track(r.world, kinds...)
		r.noteDigest()
		r.world.WatchNotes(r.trail.add)
		r.world.AroundAct(func(a actor.Actor, act func() error) error {
			r.trail.beginTurn(a)
			return r.watch.turn(r.world, a, act)
		})
		return nil
	})
}

type cleaningUp struct{}

func (cleaningUp) String() string { return "a script's deferred call" }

// close ends the world's scripts, unless code that hung may still be using it.
func (r *Run) close() {
	if r.watch.enter(cleaningUp{}) && r.world != nil {
		if err := r.watch.try(r.Timeout, func() error { r.world.Close(); return nil }); err != nil {
			r.t.Error(err)
		}
	}
}

// World returns the world, to look at or to change between steps.
func (r *Run) World() *actor.World { return r.world }

// Step takes some steps, or fewer if the world stops.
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
		r.fatal(fmt.Errorf("after %s, %s", r.when(), report))
	}
}

// run plays some steps, and ends the test at an error.
func (r *Run) run(steps int, check func() error) {
	r.t.Helper()
	checkSteps(r.t, steps)
	r.guard(func() error { return r.play(steps, check) })
	if reason, stopped := r.world.Stopped(); stopped {
		r.t.Logf("the world stopped at step %d: %s", r.world.Steps(), reason)
	}
}

func checkSteps(t testing.TB, steps int) {
	t.Helper()
	if steps < 0 {
		t.Fatalf("cannot take %d steps", steps)
	}
}

// play takes some steps, or fewer if the world stops, and calls check before
// the first and after each.
func (r *Run) play(steps int, check func() error) error {
	r.noteDigest()
	for step := 0; ; step++ {
		if err := check(); err != nil || step == steps || r.stopped() {
			return err
		}
		if err := r.step(); err != nil {
			return err
		}
	}
}

func (r *Run) step() error {
	r.beginStep()
	r.watch.enter(runningCode{step: r.world.Steps() + 1})
	if err := r.world.Step(); err != nil {
		return err
	}
	r.noteDigest()
	return nil
}

func (r *Run) stopped() bool {
	_, stopped := r.world.Stopped()
	return stopped
}

// when returns the step that the world is at, and why it stopped if it has.
func (r *Run) when() string {
	if reason, stopped := r.world.Stopped(); stopped {
		return fmt.Sprintf("step %d, at which the world stopped (%s)", r.world.Steps(), reason)
	}
	return fmt.Sprintf("step %d", r.world.Steps())
}
