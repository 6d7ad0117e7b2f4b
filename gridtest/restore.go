package gridtest

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/snapshot"
)

// Restorable checks the promise of [actor.World.Keep]. It saves a run at each
// step, restores each file into a fresh world, and fails if that world goes on
// differently, naming the field. A restored world is followed for two steps, and
// the one from half way is followed to the end.
func Restorable(t testing.TB, setup actor.Setup, steps int) {
	t.Helper()
	var history [][]byte
	original := Start(t, setup, 1)
	original.run(steps, func() error {
		saved, err := original.save()
		history = append(history, saved)
		return err
	})
	for from := range history {
		future := history[from:]
		if from != len(history)/2 {
			future = future[:min(len(future), 3)]
		}
		r := Start(t, setup, 1)
		r.guard(func() error { return r.resume(original.world.Steps()-len(history)+1+from, future) })
	}
}

func (r *Run) save() ([]byte, error) {
	var saved bytes.Buffer
	if err := r.world.Save(&saved); err != nil {
		return nil, fmt.Errorf("at step %d: %w", r.world.Steps(), err)
	}
	return saved.Bytes(), nil
}

// resume restores the first of some states, which was saved at a step, and
// checks that the world goes through them all.
func (r *Run) resume(step int, states [][]byte) error {
	const advice = "Some state is outside the actors and the roots given to Keep, as in a closure, a global variable " +
		`or a field tagged gridworld:"-". Or else the run is not repeatable, which gridtest.Repeatable will show.`
	if err := r.world.Restore(bytes.NewReader(states[0])); err != nil {
		return fmt.Errorf("saved at step %d, the world is refused: %w", step, err)
	}
	err := r.play(len(states)-1, func() error {
		saved, err := r.save()
		if err == nil && !bytes.Equal(states[0], saved) {
			err = fmt.Errorf("after step %d it differs from the first run in %s", r.world.Steps(), snapshot.Diff(states[0], saved))
		}
		states = states[1:]
		return err
	})
	if err != nil {
		return fmt.Errorf("saved at step %d and restored, the world goes wrong: %w. %s", step, err, advice)
	}
	return nil
}
