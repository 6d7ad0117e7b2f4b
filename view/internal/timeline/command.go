package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridworld/gridworld/view/internal/frame"
)

// A Command is something that the user asks of a timeline.
type Command interface{ obey(*Timeline) }

// Play steps at the chosen speed until a [Pause], a fault or a stop.
type Play struct{}

func (Play) obey(t *Timeline) {
	t.state, t.fault, t.breakpoint = Running, nil, nil
	t.pace.restart()
}

// Pause ends a [Play], and does not wait its turn.
type Pause struct{}

func (Pause) obey(t *Timeline) {
	t.queue = slices.DeleteFunc(t.queue, func(c Command) bool { return c == Play{} })
	t.pause()
	if t.state == Hung && t.hang.navigation.state == Running {
		t.hang.navigation.state = Idle
	}
}

// Speed sets the steps a second, or with 0 lifts the limit. It does not wait its turn.
type Speed float64

func (c Speed) check(*Timeline) error {
	if c != 0 && !(0.1 <= c && c <= 1e5) {
		return fmt.Errorf("the speed must be 0 or from 0.1 to 100000, not %v", c)
	}
	return nil
}

func (c Speed) obey(t *Timeline) {
	t.pace.speed = float64(c)
	t.pace.restart()
}

// Choose shows the histogram of a number in every frame.
type Choose frame.Choice

func (c Choose) obey(t *Timeline) { t.chosen, t.stale = frame.Choice(c), true }

// Step plays the next entry, which past the end is a new step.
type Step struct{}

func (c Step) obey(t *Timeline) {
	t.pause()
	if t.passEndedStep(c) {
		return
	}
	if next := t.goal.after(t.goal.position); next > t.goal.position+1 {
		t.seek(historyPos{t.goal.history, next})
	} else {
		t.advance(1)
	}
}

// passEndedStep plays the next entry if new code has left it nothing to do, and has c
// obeyed after that. It reports whether it did.
func (t *Timeline) passEndedStep(c Command) bool {
	if !t.run.stepEndedEarly(t.goal.edits) || !t.run.canPlayOn() || t.goal.position == maxEntries {
		return false
	}
	t.queue = slices.Insert(t.queue, 0, c)
	t.advance(1)
	return true
}

// Back undoes one entry, counting from the goal of any journey under way.
type Back struct{}

func (Back) obey(t *Timeline) { Seek(t.goal.before(t.goal.position)).obey(t) }

// Seek goes to a position, or to the nearest that there is.
type Seek int

func (c Seek) obey(t *Timeline) {
	position := max(0, min(int(c), t.goal.end()))
	if t.state == Seeking {
		t.preview = min(t.preview, t.goal.position, position)
	}
	t.seek(historyPos{t.goal.history, position})
}

// GoTo goes to the end of a step, and past the edits that were made there. Past the end of the timeline, it plays up to there.
type GoTo int

func (c GoTo) check(*Timeline) error {
	if c < 0 || c > maxEntries {
		return fmt.Errorf("a step is from 0 to %d, not %d", maxEntries, c)
	}
	return nil
}

func (c GoTo) obey(t *Timeline) {
	t.seek(historyPos{t.goal.history, min(t.goal.positionOf(int(c)), maxEntries)})
}

// Cancel ends a journey, a recording or a hint, and drops the steps and journeys that
// are waiting.
type Cancel struct{}

func (Cancel) obey(t *Timeline) {
	t.dropHint()
	switch t.state {
	case Recording:
		t.abortRecording(errCancelled)
	case Seeking:
		t.turnBack()
	}
}

// Reset starts a new history, with another seed if one is given. Like
// [SetParams] and [NewBoard], it drops the steps that are waiting.
type Reset struct{ Seed *uint64 }

func (c Reset) obey(t *Timeline) {
	o, cause := t.goal.origin, "Reset"
	if c.Seed != nil && *c.Seed != o.seed {
		o.seed, cause = *c.Seed, "the new seed"
	}
	t.restart(o, cause)
}

// SetParams starts a new history with the same seed, and with the named
// parameters set from text.
type SetParams map[string]string

func (c SetParams) check(t *Timeline) error {
	if len(c) == 0 {
		return errors.New("no parameter is named")
	}
	_, err := t.goal.origin.model.with(c)
	return err
}

func (c SetParams) obey(t *Timeline) {
	changed, _ := t.goal.origin.model.with(c) // it has been checked
	o := t.goal.origin
	o.model, o.rows, o.cols = changed, 0, 0
	t.restart(o, "the change of "+strings.Join(slices.Sorted(maps.Keys(c)), ", "))
}

// NewBoard starts a new history on an empty board. With no size, it starts on
// the model's own world.
type NewBoard struct{ Rows, Cols int }

func (c NewBoard) check(*Timeline) error {
	const longest = 2000
	if c != (NewBoard{}) && (min(c.Rows, c.Cols) < 1 || max(c.Rows, c.Cols) > longest) {
		return fmt.Errorf("a board has from 1 to %d cells a side, not %d×%d", longest, c.Rows, c.Cols)
	}
	return nil
}

func (c NewBoard) obey(t *Timeline) {
	o, cause := t.goal.origin, "the empty board"
	o.rows, o.cols = c.Rows, c.Cols
	if c.Rows == 0 {
		cause = "leaving the empty board"
	}
	t.restart(o, cause)
}

// restart branches to a history of its own. A Reset with nothing to lose takes
// the place of the present history, so that it does not hide the last Undo.
func (t *Timeline) restart(o origin, cause string) {
	h := &history{origin: o, cause: t.goal.cause, parent: t.goal.parent, undone: t.goal.undone}
	if cause != "Reset" || t.goal.end() > 0 {
		h = t.goal.branch(&history{origin: o}, cause)
	}
	t.seek(historyPos{history: h})
}

// Undo returns to where the present history branched from another.
type Undo struct {
	Notice uint64 // if not 0, the version of the notice whose change is meant
}

func (c Undo) obey(t *Timeline) {
	if c.Notice != 0 && (c.Notice != t.notice.Version || t.notice.undoes != t.goal.history) {
		t.refuse(errors.New("it is too late for that, because the timeline has changed since"))
		return
	}
	parent := t.goal.parent
	if parent.history == nil {
		return
	}
	if parent.divergedRun != nil {
		t.previousRun, t.run, parent.divergedRun = cmp.Or(t.previousRun, t.run), parent.divergedRun, nil
	}
	parent.undone = t.goal
	t.goal.checkpoints.shelve()
	t.seek(parent)
}

// Redo takes back an [Undo].
type Redo struct{}

func (Redo) obey(t *Timeline) {
	if child := t.goal.undone; child.history != nil {
		child.parent = t.goal
		t.goal.checkpoints.shelve()
		t.seek(child)
	}
}

// Change makes an edit the next entry. In the past, that branches to a history
// without the old future. A [Turn] keeps the future, and so first redoes any edit that is next.
type Change struct{ Edit Edit }

func (c Change) obey(t *Timeline) {
	if c.Edit == (Turn{}) {
		t.pause()
		if t.passEndedStep(c) {
			return
		}
		switch t.goal.edits.at(t.goal.position + 1).(type) {
		case nil, Breakpoint:
		default:
			Step{}.obey(t)
			return
		}
	}
	t.change(c.Edit)
}
