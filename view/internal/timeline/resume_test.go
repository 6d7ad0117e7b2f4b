package timeline

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/hosting"
	"github.com/gridworld/gridworld/internal/scenes"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// A memoryHost keeps a timeline in memory.
type memoryHost struct {
	mu       sync.Mutex
	kept     hosting.Handover
	muted    bool
	restarts int
}

func (h *memoryHost) do(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *memoryHost) Append(r []byte)      { h.do(func() { h.kept.Journal = append(h.kept.Journal, r...) }) }
func (h *memoryHost) SetProgress(m []byte) { h.do(func() { h.kept.Mark = m }) }
func (h *memoryHost) Mute(m bool)          { h.do(func() { h.muted = m }) }
func (h *memoryHost) Restart()             { h.do(func() { h.restarts++ }) }

func (h *memoryHost) handover(newCode bool) (handover hosting.Handover) {
	h.do(func() {
		handover = hosting.Handover{Journal: bytes.Clone(h.kept.Journal), Mark: h.kept.Mark, NewCode: newCode}
	})
	return handover
}

func modelFor(s setup) Model {
	return Must(NewModel(struct{}{}, func(_ struct{}, seed uint64) (scenes.Scene, error) { return s(seed) }))
}

func resume(t *testing.T, m Model, from hosting.Handover) (user, *memoryHost) {
	u, host := user{Must(New(t.Context(), Config{Model: m, Seed: 1, Hosted: true})), t}, new(memoryHost)
	u.Resume(host, from)
	u.do()
	return u, host
}

// turningAt is [drifters], except that the bug turns in one step.
func turningAt(step int) Model {
	return modelFor(with(drifters, func(s *scenes.Scene) {
		s.World.AfterStep(func(w *actor.World) error {
			for bug := range actor.All[*actor.Bug](w) {
				if w.Steps() == step {
					bug.Turn(grid.Right)
				}
			}
			return nil
		})
	}))
}

func TestNewCodeGetsTheSeedTheStepAndEveryEdit(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		old, host := resume(t, modelFor(drifters), hosting.Handover{})
		old.do(Reset{new(uint64(7))}, Speed(20))
		old.do(Step{}, put("Rock", 0, 9), edit(Move{1, grid.At(0, 0)}), edit(Rotate{1, 90}), edit(Set{Actor: 2, Field: "Stride", Value: "3"}),
			edit(Call{2, "Ahead", []string{"1, 1", "2"}}), edit(Turn{}), Step{}, edit(Remove{3}), Step{}, Step{}, Back{})
		u, _ := resume(t, modelFor(drifters), host.handover(true))
		s := u.until(func(s Status) bool { return s.Reload.Step == 4 })
		Equal(t, "the world", u.board(), old.board())
		Equal(t, "status", fmt.Sprint(s.Frame.Seed, s.Position, s.End, s.Speed, s.Reload.Position, s.Reload.Skipped), "7 10 11 20 -1 []")
	})
}

func TestOnlyTheFirstProgramObeysTheOpeningCommands(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		var from hosting.Handover
		for range 2 {
			u, host := user{Must(New(t.Context(), Config{Model: modelFor(drifters), Hosted: true, Opening: steps(3)})), t}, new(memoryHost)
			u.Resume(host, from)
			Equal(t, "step", u.do().Frame.Step, 3)
			from = host.handover(true)
		}
	})
}

func TestUndoAndRedoOutlastTheProgram(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		u, host := resume(t, modelFor(drifters), hosting.Handover{})
		var boards []string
		for seed := range uint64(4) {
			u.do(Reset{new(10 + seed)}, Step{}, put("Rock", 0, int(seed)), Step{})
			boards = append(boards, u.board())
		}
		u.do(Undo{})
		for _, move := range []struct {
			command Command
			board   int
		}{{Redo{}, 3}, {Undo{}, 2}, {Undo{}, 1}, {Undo{}, 0}, {Redo{}, 1}, {Redo{}, 2}} {
			for range 2 {
				u, host = resume(t, modelFor(drifters), host.handover(true))
			}
			u.do(move.command)
			Equal(t, "the world", u.board(), boards[move.board])
		}
	})
}

func TestTheFirstDifferenceIsFoundBeforeOrAfterThePresentStep(t *testing.T) {
	for _, step := range []int{3, 17} {
		onFakeClock(t, func(t *testing.T) {
			old, host := resume(t, modelFor(drifters), hosting.Handover{})
			old.do(put("Rock", 0, 9), GoTo(20), Pause{})
			old.do(GoTo(10))
			u, _ := resume(t, turningAt(step), host.handover(true))
			s := u.until(func(s Status) bool { return s.Reload.Position >= 0 })
			Equal(t, "difference, step and end", fmt.Sprint(s.Reload.Step, s.Reload.Position, s.Frame.Step, s.End, s.Warning.Text), fmt.Sprint(step, step+1, 10, 21))
		})
	}
}

func TestEditsThatNoLongerApplyAreNamed(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		old, host := resume(t, modelFor(drifters), hosting.Handover{})
		old.do(put("Drifter", 0, 0), put("Rock", 4, 4), edit(Remove{1}), edit(Rotate{3, 90}), put("Flower", 0, 1))
		u, _ := resume(t, modelFor(fromBoard("Rock 4 4")), host.handover(true))
		s := u.do()
		Equal(t, "actors", s.Frame.Actors, 2)
		Equal(t, "edits named", len(s.Reload.Skipped), 4)
		Says(t, fmt.Sprint(s.Reload.Skipped), "Placing a Drifter at (0, 0) after step 0: the palette has no Drifter",
			"occupied", "Removing #1 after step 0: that actor was a Drifter, and is now a Rock", "Turning #3")
	})
}

func TestOnlyTheParametersThatTheUserChangedOutliveTheCode(t *testing.T) {
	type before struct{ Rows, Cols, Gone int }
	type after struct{ Rows, Cols int }
	world := func(rows, cols int) (scenes.Scene, error) {
		return scenes.Scene{World: Must(actor.NewWorld(rows, cols))}, nil
	}
	onFakeClock(t, func(t *testing.T) {
		old, host := resume(t, Must(NewModel(before{2, 2, 0}, func(p before, _ uint64) (scenes.Scene, error) { return world(p.Rows, p.Cols) })), hosting.Handover{})
		old.do(SetParams{"Rows": "5", "Gone": "1"})
		u, _ := resume(t, Must(NewModel(after{3, 3}, func(p after, _ uint64) (scenes.Scene, error) { return world(p.Rows, p.Cols) })), host.handover(true))
		s := u.do()
		Equal(t, "size", [2]int{s.Frame.Rows, s.Frame.Cols}, [2]int{5, 3})
		Says(t, s.Reload.Skipped[0], "Setting Gone to 1")
	})
}

func TestNewCodeThatFailsOrStopsOnTheWayDoesNotLoseThePlace(t *testing.T) {
	for _, fail := range []func(*actor.World) error{
		func(*actor.World) error { return errors.New("oops") },
		func(w *actor.World) error { w.Stop("early"); return nil },
	} {
		onFakeClock(t, func(t *testing.T) {
			old, host := resume(t, modelFor(drifters), hosting.Handover{})
			old.do(GoTo(9))
			u, host := resume(t, modelFor(with(drifters, func(s *scenes.Scene) {
				s.World.AfterStep(func(w *actor.World) error {
					if w.Steps() == 4 {
						w.Rand().Uint64()
						return fail(w)
					}
					return nil
				})
			})), host.handover(true))
			Equal(t, "step with the fault", u.do().Frame.Step, 4)
			u, _ = resume(t, modelFor(drifters), host.handover(true))
			Equal(t, "step once it is fixed", u.do().Frame.Step, 9)
		})
	}
}

func TestAnErrorThatChangesNothingElseIsADifference(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		failingAt := func(at int) Model {
			return modelFor(imp(func(step int) error { return map[int]error{at: errors.New("oops")}[step] }))
		}
		old, host := resume(t, failingAt(0), hosting.Handover{})
		old.do(GoTo(3))
		u, _ := resume(t, failingAt(2), host.handover(true))
		s := u.do()
		Equal(t, "step, and first difference", [2]int{s.Frame.Step, s.Reload.Step}, [2]int{2, 2})
		Says(t, s.Fault.Detail, "oops")
	})
}

func TestAfterADeathTheTimelineIsAtTheStepBefore(t *testing.T) {
	for _, dying := range []time.Duration{time.Second, time.Minute} {
		onFakeClock(t, func(t *testing.T) {
			old, host := resume(t, modelFor(impAt(5000, func() { <-t.Context().Done() })), hosting.Handover{})
			old.send(Speed(0), Play{})
			time.Sleep(dying)
			old.Await(t.Context(), 0, 0)
			time.Sleep(time.Second / 2)
			from := host.handover(false)
			from.Death = &hosting.Death{Verb: "was killed"}
			u, _ := resume(t, modelFor(impAt(0, nil)), from)
			s := u.do()
			Equal(t, "title and step", fmt.Sprint(s.Fault.Title, "; ", s.Frame.Step), "The program was killed in step 5000; 4999")
			Says(t, s.Fault.Stack, "resume_test.go")
		})
	}
}

func TestGivingUpAHangAsksForARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		m := modelFor(impAt(5, func() { <-t.Context().Done() }))
		old, host := resume(t, m, hosting.Handover{})
		old.send(Speed(0), Play{})
		old.until(func(s Status) bool { return s.State == Hung })
		old.do(Back{}, Back{})
		host.do(func() { Equal(t, "restarts", host.restarts, 1) })
		u, _ := resume(t, m, host.handover(false))
		Equal(t, "step", u.do().Frame.Step, 3)
	})
}

func TestOnlyReplaysAreMuted(t *testing.T) {
	onFakeClock(t, func(t *testing.T) {
		var u user
		var host *memoryHost
		var printed []int
		u, host = resume(t, modelFor(kept(imp(func(step int) error {
			host.do(func() {
				if !host.muted {
					printed = append(printed, step)
				}
			})
			return nil
		}))), hosting.Handover{})
		u.do(slices.Concat(steps(3), []Command{Back{}, Step{}, GoTo(5), Pause{}})...)
		u.do(Seek(1))
		Must(u.Record(t.Context()))
		Equal(t, "steps that printed", printed, []int{1, 2, 3, 3, 4, 5})
	})
}

func FuzzReadJournal(f *testing.F) {
	f.Add([]byte(`{"Start":{"Previous":[1,2]},"Hashes":[1],"Edits":[{"Position":1,"Type":"Turn","Edit":{}}]}` + "\n{"))
	f.Fuzz(func(t *testing.T, text []byte) {
		last, _ := readJournal(text)
		for _, saved := range last.Edits {
			if e, ok := saved.entry(); ok && e.saved().Type != saved.Type {
				t.Errorf("a %s was read as %T", saved.Type, e.edit)
			}
		}
	})
}
