package gridtest_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	stored "github.com/gridworld/gridworld/internal/failure"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

// race is a game in which a bug walks by itself, a click drops a rock, and the space bar scores.
func race(keepsScore bool) func(uint64) (view.Scene, error) {
	return func(uint64) (view.Scene, error) {
		w, bug, score := Must(actor.NewWorld(1, 4)), new(actor.Bug), 0
		bug.SetDirection(grid.East)
		w.Keep()
		if keepsScore {
			w.Keep(&score)
		}
		return view.Scene{
			World:   w,
			Keys:    map[string]func() error{" ": func() error { score++; return nil }},
			Click:   func(loc grid.Location) error { return w.Add(new(actor.Rock), loc) },
			Message: func() string { return fmt.Sprint(score) },
			Won:     func() bool { return score == 1 && bug.Location().Col == 2 },
		}, w.Add(bug, grid.At(0, 0))
	}
}

func TestPlayPressesClicksAndSolves(t *testing.T) {
	game := gridtest.Play(t, race(true))
	game.Click(grid.At(0, 3))
	Equal(t, "keys", game.Solve(), []string{"Wait", "Space"})
	game.Press(" ")
	game.Expect(0, "*B.#")
	Equal(t, "keys from here", game.Solve(), []string{"Wait"})
}

func TestPlayFailures(t *testing.T) {
	for want, play := range map[string]func(testing.TB){
		`after key 1 (" "), at step 1, the message is "1" in the original run and "0"`: func(t testing.TB) { gridtest.Play(t, race(false)).Press(" ") },
		`the scene has no key "x"`:        func(t testing.TB) { gridtest.Play(t, race(true)).Press("x") },
		"the click on (0, 0): cannot add": func(t testing.TB) { gridtest.Play(t, race(true)).Click(grid.At(0, 0)) },
	} {
		Says(t, failure(t, play), want)
	}
}

func TestAFailedSearchGivesACommandWithItsKeys(t *testing.T) {
	fragile := func(seed uint64) (view.Scene, error) {
		s, err := race(true)(seed)
		s.Keys["x"] = func() error { return map[int]error{1: errors.New("oops")}[s.World.Steps()] }
		s.Won = func() bool { return false }
		return s, err
	}
	f := storedFailure(t, wholeFailure(t, func(t testing.TB) { gridtest.Play(t, fragile).Solve() }))
	Equal(t, "moves", f.Moves, []stored.Move{{Key: "x", Position: 2, Step: 1}})
	Equal(t, "position", f.Position, 1)
}

func TestAFailureNamesTheStepThatAKeyEndedAt(t *testing.T) {
	for steps := range 3 {
		hopping := func(seed uint64) (view.Scene, error) {
			s, err := race(true)(seed)
			s.Keys["x"] = func() error { return s.World.Run(t.Context(), steps) }
			return s, err
		}
		f := storedFailure(t, wholeFailure(t, func(t testing.TB) {
			game := gridtest.Play(t, hopping)
			game.StepsByItself = false
			game.Press("x", "x")
			game.Expect(0, ".")
		}))
		Equal(t, "step, position and digests", [3]int{f.Step, f.Position, len(f.Digests)}, [3]int{2 * steps, 1, 3})
	}
}
