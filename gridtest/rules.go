package gridtest

import (
	"cmp"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/gridworld/gridworld/actor"
)

// A Rule judges a turn, and returns an error that says what was wrong with it.
type Rule func(Turn) error

// Hold keeps every actor of a run that is a T, in the sense of [actor.As], to
// some rules at each of its turns from now on. The test also fails if it ends
// without any such actor having had a turn. Each turn judged costs a look at
// every actor, so keep the world small.
func Hold[T any](r *Run, rules ...Rule) {
	r.t.Helper()
	var judged atomic.Bool
	r.world.AroundAct(func(a actor.Actor, act func() error) error {
		if !actor.Is[T](a) {
			return act()
		}
		judged.Store(true)
		turn, err := observe(r.world, a, act)
		if err != nil {
			return err
		}
		for _, rule := range rules {
			if err := rule(turn); err != nil {
				return fmt.Errorf("broke a rule: %w", err)
			}
		}
		return nil
	})
	r.t.Cleanup(func() {
		r.t.Helper()
		if !judged.Load() && !r.t.Failed() {
			r.t.Errorf("the rules checked nothing, because no %v had a turn. Put one on the board, and take some steps after Hold.", reflect.TypeFor[T]())
		}
	})
}

// MovesAtMost is the rule that an actor ends its turn within so many king's
// moves of where it began.
func MovesAtMost(cells int) Rule {
	return func(turn Turn) error {
		from, to := turn.Self.Before.Location, turn.Self.After.Location
		if moved := turn.World.Distance(from, to); turn.Self.After.InWorld && moved > cells {
			return fmt.Errorf("it moved from %v to %v, a distance of %d, and may move at most %d in a turn", from, to, moved, cells)
		}
		return nil
	}
}

// RemovesNo is the rule that an actor removes no other that is a T, as in
// RemovesNo[*actor.Rock]().
func RemovesNo[T any]() Rule {
	return func(turn Turn) error {
		for _, c := range turn.Others {
			if !c.After.InWorld && actor.Is[T](c.Actor) {
				return fmt.Errorf("it %v, which it must leave in the world. Remember that Advance, MoveOnto and Replace remove what is in the cell", c)
			}
		}
		return nil
	}
}

// ChangesOnlyNeighbors is the rule that an actor adds, removes, moves, turns and
// colours only those in or next to the cell where it began or ended its turn.
func ChangesOnlyNeighbors() Rule {
	return func(turn Turn) error {
		for _, c := range turn.Others {
			other := cmp.Or(c.Before, c.After)
			near := func(self State) bool { return self.InWorld && turn.World.Distance(self.Location, other.Location) <= 1 }
			if !near(turn.Self.Before) && !near(turn.Self.After) {
				return fmt.Errorf("it %v, which is not next to it, and may change only its neighbours", c)
			}
		}
		return nil
	}
}
