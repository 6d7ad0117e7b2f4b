package gridtest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/scenes"
	"github.com/gridworld/gridworld/internal/solve"
)

// A Game is a run of a scene that a test plays.
type Game struct {
	*Run

	// Scene is the view.Scene that is being played.
	Scene scenes.Scene

	// StepsByItself makes a step follow each key of Press. It starts true if none of
	// the game's keys takes a step.
	StepsByItself bool

	setup func(seed uint64) (scenes.Scene, error)
}

// Play starts a game from a set-up that returns a view.Scene, with seed 1. Kinds give your own
// actors their glyphs, for [Run.Expect].
//
// If the set-up calls [actor.World.Keep], each key and click is also played in a copy that is
// restored from a save. The test fails if the two differ, as they do when a score is not kept.
func Play(t testing.TB, setup func(seed uint64) (scenes.Scene, error), kinds ...board.Kind) *Game {
	t.Helper()
	g := &Game{setup: setup}
	g.Run = Start(t, func(uint64) (_ *actor.World, err error) {
		g.Scene, err = g.build()
		return g.Scene.World, err
	}, 1, kinds...)
	g.guard(func() error {
		g.StepsByItself = solve.GuessStepsByItself(g.build)
		return nil
	})
	return g
}

// build calls the set-up.
func (g *Game) build() (scenes.Scene, error) {
	scene, err := g.setup(1)
	if err != nil || scene.World == nil {
		return scene, err
	}
	scene.World.EndWarmUp()
	scene.World.EndSetup()
	return scene, scenes.CheckKeys(scene)
}

// Press presses keys, such as "ArrowUp" and "a", one after another. It also takes the words
// that [Game.Solve] returns: "Space", and "Wait" for a step with no key.
func (g *Game) Press(keys ...string) {
	g.t.Helper()
	for i, key := range keys {
		g.act(fmt.Sprintf("key %d (%q)", i+1, key), func(s scenes.Scene) error { return solve.Play(s, key, g.StepsByItself) })
	}
}

// Click clicks on a cell.
func (g *Game) Click(loc grid.Location) {
	g.t.Helper()
	g.act(fmt.Sprint("the click on ", loc), func(s scenes.Scene) error {
		if s.Click == nil {
			return errors.New("the scene has no Click hook")
		}
		return s.Click(loc)
	})
}

// act does something in the game, and in a copy that is restored from just before.
func (g *Game) act(what string, do func(scenes.Scene) error) {
	g.t.Helper()
	var difference error
	g.guard(func() error {
		if g.stopped() {
			return fmt.Errorf("%s comes after %s", what, g.when())
		}
		twin, err := g.restored()
		if _, kept := g.world.Kept(); kept && err != nil && !errors.Is(err, actor.ErrInScript) {
			return err
		}
		g.noteDigest()
		g.beginStep()
		g.watch.enter(runningCode{step: g.world.Steps() + 1})
		if err := do(g.noted()); err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
		g.endMove()
		if err != nil { // there is no copy
			return nil
		}
		defer twin.World.Close()
		if difference = do(twin); difference == nil {
			difference = g.checkRestored(twin)
		}
		return nil
	})
	if difference != nil { // which the view would not show
		g.t.Fatal(scenes.Advise(fmt.Errorf("after %s, %w", what, difference)))
	}
}

// noted returns the scene with hooks that note each move, for the view to repeat.
func (g *Game) noted() scenes.Scene {
	scene := g.Scene
	scene.Keys = map[string]func() error{}
	for key, hook := range g.Scene.Keys {
		scene.Keys[key] = func() error { return g.noteMove(failure.Move{Key: key}, hook) }
	}
	if click := scene.Click; click != nil {
		scene.Click = func(loc grid.Location) error {
			return g.noteMove(failure.Move{Click: loc}, func() error { return click(loc) })
		}
	}
	return scene
}

// checkRestored compares the game with a copy, and with another that is restored from now.
func (g *Game) checkRestored(twin scenes.Scene) error {
	fresh, err := g.restored()
	if errors.Is(err, actor.ErrInScript) {
		return nil
	} else if err != nil {
		return err
	}
	return cmp.Or(scenes.Compare(g.Scene, twin), scenes.Compare(g.Scene, fresh))
}

// restored returns a fresh scene in the game's present state.
func (g *Game) restored() (scenes.Scene, error) {
	saved, err := g.save()
	if err != nil {
		return scenes.Scene{}, err
	}
	scene, err := g.build()
	if err != nil {
		return scene, err
	}
	return scene, scene.World.Restore(bytes.NewReader(saved))
}

// Solve returns the fewest keys that win from the present position, for [Game.Press]. It does
// not press them. The scene needs Won, and the set-up must call [actor.World.Keep]. The test
// fails if there is no solution, or if any key fails on the way.
func (g *Game) Solve() []string {
	g.t.Helper()
	result, err := solve.Solve(g.t.Context(), solve.Game{Start: g.restored, StepsByItself: g.StepsByItself, Timeout: g.Timeout})
	if err != nil && len(result.Actions) > 0 {
		g.t.Logf("the search for a solution failed at the keys %q", result.Actions)
		g.Press(result.Actions...) // to fail with a command that shows it
	}
	if errors.Is(err, solve.ErrNoSolution) {
		g.t.Fatal(err)
	} else if err != nil {
		g.t.Fatalf("cannot solve the game: %v", err)
	}
	return result.Actions
}
