package gridtest

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/stacks"
)

// A place says whose code is running.
type place struct {
	step int    // 0 for the set-up
	kind string // "" between turns
	loc  grid.Location
}

func (p place) String() string {
	switch {
	case p.step == 0:
		return "the set-up"
	case p.kind == "":
		return fmt.Sprintf("step %d: code outside any turn", p.step)
	}
	return fmt.Sprintf("step %d: %s at %v", p.step, p.kind, p.loc)
}

// A watch lets the test's goroutine see what the world's is doing.
type watch struct {
	mu        sync.Mutex
	place     place
	since     time.Time
	goroutine stacks.Goroutine
	gaveUp    bool
}

var errGaveUp = errors.New("the test is over")

// enter notes that other code is running, and reports whether it still should.
func (w *watch) enter(p place) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.place, w.since = p, time.Now()
	return !w.gaveUp
}

func (w *watch) turn(world *actor.World, a actor.Actor, act func() error) error {
	w.enter(place{world.Steps() + 1, actor.Kind(a), a.Location()})
	err := act()
	if !w.enter(place{step: world.Steps() + 1}) {
		return errGaveUp
	}
	return err
}

// overdue returns an error, and gives up, if one piece of code has run too long.
func (w *watch) overdue(timeout time.Duration) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if timeout <= 0 || time.Since(w.since) < timeout {
		return nil
	}
	w.gaveUp = true
	return fmt.Errorf("%v did not return within %v. Look for a loop that never ends, near:\n%s", w.place, timeout, w.goroutine.Stack())
}

// guard runs the user's code in a goroutine that can be left behind, and ends
// the test if that code fails, panics or hangs.
func (r *Run) guard(code func() error) {
	r.t.Helper()
	w, done := &r.watch, make(chan error, 1)
	w.enter(w.place)
	go func() {
		err := errors.New("the code under test ended its goroutine")
		defer func() {
			if value := recover(); value != nil {
				err = fmt.Errorf("%v panicked: %v\n%s", w.place, value, stacks.OfPanic())
			}
			done <- err
		}()
		w.mu.Lock()
		w.goroutine = stacks.Current()
		w.mu.Unlock()
		err = code()
	}()
	for tick := time.Tick(10 * time.Millisecond); ; {
		var err error
		select {
		case err = <-done:
			if err == nil {
				return
			}
		case <-tick:
			err = w.overdue(r.Timeout)
		}
		if err != nil {
			r.t.Fatal(err)
		}
	}
}
