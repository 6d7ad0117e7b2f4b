package gridtest

import (
	"hash/maphash"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// Repeatable runs a set-up twice from one seed, and fails at the first step and
// actor at which the two runs part. A set-up that passes can be rewound in the
// view and saved as a golden run.
func Repeatable(t testing.TB, setup actor.Setup, steps int) {
	t.Helper()
	const advice = "Take all chance from w.Rand(), not from the rand package, the clock or the order of a map, " +
		"and keep no state in global variables."
	first, second := trace(t, setup, steps), trace(t, setup, steps)
	for i := range min(len(first), len(second)) {
		a, b := first[i], second[i]
		switch {
		case a.place != b.place:
			t.Fatalf("two runs from the same seed part where one has %v, and the other has %v. %s", a.place, b.place, advice)
		case a.fingerprint != b.fingerprint || a.self != b.self:
			t.Fatalf("two runs from the same seed part at %v, which did something different the second time. %s", a.place, advice)
		}
	}
}

// An event is the outcome of the set-up, of a turn, or of a step's hooks.
type event struct {
	place       place
	self        State
	fingerprint uint64
}

// smallWorld is the most actors that it is cheap to fingerprint at every turn.
const smallWorld = 500

func trace(t testing.TB, setup actor.Setup, steps int) (events []event) {
	t.Helper()
	r := Start(t, setup, 1)
	w := r.world
	w.AroundAct(func(a actor.Actor, act func() error) error {
		e := event{place: place{w.Steps() + 1, actor.Kind(a), a.Location()}}
		err := act()
		if e.self = stateOf(a); w.Len() <= smallWorld {
			e.fingerprint = w.Fingerprint()
		} else {
			e.fingerprint = surroundings(w, e.place.loc)
		}
		events = append(events, e)
		return err
	})
	r.run(steps, func() error {
		events = append(events, event{place: place{step: w.Steps()}, fingerprint: w.Fingerprint()})
		return nil
	})
	return events
}

// surroundings hashes the number of actors, and the state of those round loc.
func surroundings(w *actor.World, loc grid.Location) uint64 {
	sum := uint64(w.Len())
	for a := range w.Neighbors(loc) {
		sum = sum*31 + maphash.Comparable(hashSeed, stateOf(a))
	}
	return sum
}

var hashSeed = maphash.MakeSeed()
