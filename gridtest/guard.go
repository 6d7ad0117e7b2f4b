package gridtest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/guard"
)

const timeoutVariable = "GRIDTEST_TIMEOUT"

// timeLimit returns how long a turn, or any other call of the user's code, may take.
func timeLimit(t testing.TB) time.Duration {
	t.Helper()
	limit, err := time.ParseDuration(cmp.Or(os.Getenv(timeoutVariable), "5s"))
	if err != nil || limit < 0 {
		t.Fatalf("%s must be a time such as 10s, or 0 for no limit, not %q", timeoutVariable, os.Getenv(timeoutVariable))
	}
	return limit
}

// A runningCode says whose code is running in a world.
type runningCode struct {
	step int    // 0 for the set-up
	kind string // "" between turns
	loc  grid.Location
}

func (p runningCode) String() string {
	switch {
	case p.step == 0:
		return "the set-up"
	case p.kind == "":
		return fmt.Sprintf("step %d: code outside any turn", p.step)
	}
	return fmt.Sprintf("step %d: %s at %v", p.step, p.kind, p.loc)
}

// A watch lets the test's goroutine see what the user's code is doing on another.
type watch struct {
	mu     sync.Mutex
	doing  fmt.Stringer
	since  time.Time
	gaveUp bool

	cells       int    // of the world, since a larger one allows deeper recursion
	otherStacks uint64 // a size of all stacks that is known not to be this code's doing
}

var (
	errHung   = errors.New("did not return")
	errGaveUp = errors.New("the test is over")
)

// enter notes that other code is running, and reports whether it still should.
func (w *watch) enter(doing fmt.Stringer) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.doing, w.since = doing, time.Now()
	return !w.gaveUp
}

func (w *watch) turn(world *actor.World, a actor.Actor, act func() error) error {
	w.enter(runningCode{world.Steps() + 1, actor.Kind(a), a.Location()})
	err := act()
	if !w.enter(runningCode{step: world.Steps() + 1}) {
		return errGaveUp
	}
	return err
}

// running returns what was last given to enter.
func (w *watch) running() fmt.Stringer {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.doing
}

// isInTurn reports whether a turn has begun and not ended, as after a crash or a hang.
func (w *watch) isInTurn() bool {
	code, _ := w.running().(runningCode)
	return code.kind != ""
}

// overdue returns an error, and gives up, if one piece of code has run too long.
func (w *watch) overdue(call *guard.Call, timeout time.Duration) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if timeout <= 0 || time.Since(w.since) < timeout {
		return nil
	}
	w.gaveUp = true
	return fmt.Errorf("%v %w within %v. Look for a loop that never ends, near:\n%s", w.doing, errHung, timeout, call.Stack())
}

// try runs the user's code in a goroutine that can be left behind. It returns an
// error if that code fails, panics or hangs.
func (w *watch) try(timeout time.Duration, code func() error) error {
	w.enter(w.doing)
	call := guard.Start(code)
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-call.Done():
			if crash, ok := errors.AsType[*guard.Crash](call.Wait()); ok {
				return fmt.Errorf("%v %w", w.doing, crash)
			}
			return call.Wait()
		case <-tick:
			if err := w.recursing(call, timeout); err != nil {
				return err
			}
			if err := w.overdue(call, timeout); err != nil {
				return err
			}
		}
	}
}

// guard tries the user's code, and ends the test at an error.
func (r *Run) guard(code func() error) {
	r.t.Helper()
	if err := r.watch.try(r.Timeout, code); err != nil {
		r.fatal(err)
	}
}
