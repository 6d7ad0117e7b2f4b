package timeline

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/hosting"
	"github.com/gridworld/gridworld/internal/scenes"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// Whatever turns and breakpoints are played in the past, the end of the timeline stays as it was.
func TestLookingAtThePastKeepsTheFuture(t *testing.T) {
	for seed := range uint64(8) {
		onFakeClock(t, func(t *testing.T) {
			random, pauseAt := rand.New(rand.NewPCG(seed, 0)), new(atomic.Int64)
			m := modelFor(afterTurn(func(w *actor.World, id int64) {
				if 2*int64(w.Steps())+id == pauseAt.Load() {
					w.Pause("look")
				}
			}))
			u, host := resume(t, m, hosting.Handover{})
			u.do(Step{}, Step{}, put("Rock", 0, 9), Step{}, edit(Turn{}), edit(Rotate{2, 90}), Step{}, Step{}, put("Rock", 0, 8))
			want := u.board()
			for range 30 {
				pauseAt.Store(random.Int64N(11))
				end := u.do().End
				u.do(Seek(random.IntN(end)), Pause{})
				if random.IntN(5) == 0 { // after which the future has yet to be played
					u, host = resume(t, m, host.handover(true))
				}
				u.do([]Command{Step{}, edit(Turn{})}[random.IntN(2)])
			}
			s := u.do(Seek(maxEntries))
			Equal(t, "the end", fmt.Sprint(s.Frame.Step, s.Warning.Text, s.Undo, u.board()), "5"+want)

			u, _ = resume(t, m, host.handover(true))
			Equal(t, "after a reload", fmt.Sprint(u.do().Reload.Position, u.board()), "-1"+want)
		})
	}
}

func TestCheckpointsOutlastATurnInThePast(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		u := open(t, kept(with(drifters, func(s *scenes.Scene) {
			s.World.AfterStep(func(*actor.World) error { time.Sleep(20 * time.Millisecond); return nil })
		})))
		u.do(GoTo(200))
		want := u.board()
		u.do(GoTo(3), edit(Turn{}))
		began := time.Now()
		s := u.do(GoTo(200))
		Equal(t, "it jumps", time.Since(began) < time.Second, true)
		Equal(t, "the end", fmt.Sprint(s.Position, s.Warning.Text, s.Advice, u.board()), "201"+want)
	})
}

func TestADifferenceInPartOfAStepNamesThatStep(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		old, host := resume(t, modelFor(drifters), hosting.Handover{})
		old.do(Step{}, Step{}, edit(Turn{}))
		u, _ := resume(t, modelFor(afterTurn(func(w *actor.World, _ int64) {
			if w.Steps() == 2 {
				w.Rand().Uint64()
			}
		})), host.handover(true))
		Equal(t, "step", u.do().Reload.Step, 3)
	})
}

// bugsInARow is a world with some bugs, which pauses after the second one's turn in step 2.
func bugsInARow(bugs int) Model {
	return modelFor(with(fromBoard("Grid 9 9"), func(s *scenes.Scene) {
		for col := range bugs {
			s.World.Add(new(actor.Bug), grid.At(8, col))
		}
		s.World.AroundAct(func(a actor.Actor, act func() error) error {
			if s.World.Steps() == 1 && actor.ID(a) == 2 {
				s.World.Pause("look")
			}
			return act()
		})
	}))
}

func TestEditsKeepTheirStepsWhenNewCodeHasOtherTurns(t *testing.T) {
	turn := edit(Turn{})
	for name, looking := range map[string][]Command{
		"turns that end a step":  {turn, turn, turn},
		"turns and then a step":  {turn, turn, Step{}},
		"an edit between turns":  {turn, turn, put("Rock", 0, 7), turn},
		"a breakpoint and turns": {Step{}, Step{}, turn, turn},
	} {
		for _, bugs := range []int{1, 2, 5} {
			onFakeClock(t, func(t *testing.T) {
				old, host := resume(t, bugsInARow(3), hosting.Handover{})
				old.do(looking...)
				old.do(GoTo(4), put("Rock", 0, 8), Step{})
				u, _ := resume(t, bugsInARow(bugs), host.handover(true))
				what := fmt.Sprint(name, ", with ", bugs, " bugs")
				Equal(t, "the last step after "+what, u.do().Frame.Step, 5)
				Equal(t, "the rock's step after "+what, u.do(Back{}).Frame.Step, 4)

				want := u.board()
				end := u.do(Seek(0)).End
				for position := 0; position < end-1; position = u.do().Position {
					end = u.do(turn).End
				}
				Equal(t, "turn by turn after "+what, u.do().Warning.Text+u.board(), want)
			})
		}
	}
}

func TestAStepThatEndsEarlyTakesNoPressAndMovesNoLaterEdit(t *testing.T) {
	for _, next := range []Command{Step{}, edit(Turn{}), put("Rock", 0, 7)} {
		onFakeClock(t, func(t *testing.T) {
			u, host := resume(t, bugsInARow(3), hosting.Handover{})
			u.do(edit(Turn{}))
			u, host = resume(t, bugsInARow(1), host.handover(true))
			s := u.do(next)
			Equal(t, "something has happened", s.Frame.Step == 2 || s.Frame.Actors == 3, true)
			u.do(GoTo(4), put("Rock", 0, 8))
			u, _ = resume(t, bugsInARow(3), host.handover(true))
			Equal(t, "the rock's step", u.do().Frame.Step, 4)
			Equal(t, "going to step 3", u.do(GoTo(3)).Frame.Step, 3)
		})
	}
}

func TestGoToCountsTheStepsOfTheSetUp(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		warmedUp := modelFor(with(drifters, func(s *scenes.Scene) { OK(t, s.World.Run(t.Context(), 5)) }))
		u, host := resume(t, warmedUp, hosting.Handover{})
		Equal(t, "step", u.do(GoTo(7)).Frame.Step, 7)
		u, _ = resume(t, warmedUp, host.handover(true))
		Equal(t, "after a reload", u.do(GoTo(6)).Frame.Step, 6)
		Equal(t, "before the start", u.do(GoTo(2)).Frame.Step, 5)
	})
}
