package timeline

import (
	"fmt"
	"slices"

	"github.com/gridworld/gridworld/internal/failure"
)

// seekFailure gives the history the keys and clicks of a failing test, and goes to the
// entry that may be the mistake: the test's last move, or else a turn of the failing step.
func (t *Timeline) seekFailure(f *failure.Failure) {
	h, step := t.goal.history, max(0, f.Step-1)
	h.edits = movesOf(f)
	if n := len(f.Moves); n > 0 && f.Moves[n-1].From == step {
		h.planned = h.edits[n-1].position
		t.seek(historyPos{h, min(h.planned-1, maxEntries)})
		return
	}
	position := min(h.edits.positionOf(step), maxEntries)
	for range min(f.Turns, failure.MaxActors) {
		position++
		h.edits = append(h.edits, entry{position: position, step: step, midStep: true, edit: Turn{}})
	}
	if position > 0 {
		t.seek(historyPos{h, position})
	}
}

// movesOf returns the entries for a test's keys and clicks.
func movesOf(f *failure.Failure) (moves script) {
	var last entry
	for _, m := range f.Moves {
		last = entry{position: last.position + m.From - last.step + 1, step: m.To, edit: Click{m.Click}}
		if m.Key != "" {
			last.edit = Key{m.Key}
		}
		moves = append(moves, last)
	}
	return moves
}

// warnOfAnotherRun says that the run is not the failing test's, unless the user has changed it.
func (t *Timeline) warnOfAnotherRun(o outcome) {
	h, f := t.run.history, t.run.failure
	if h.warning.Text != "" {
		return
	}
	made := slices.DeleteFunc(slices.Clone(h.edits.upTo(o.position)), func(e entry) bool { return isPartOfStep(e.edit) })
	isTests := len(made) <= len(f.Moves) && slices.EqualFunc(made, movesOf(f)[:len(made)], func(a, b entry) bool { return a.edit == b.edit && a.step == b.step })
	if !isTests {
		return
	}
	if n := len(made); n > 0 && f.Moves[n-1].From == o.step { // the test noted this step before the move
		return
	}
	h.warning = Warning{t.announce(), fmt.Sprintf("From step %d, this run differs from the one in the test. Either the code has changed since, "+
		"or the test does something that this page cannot repeat, such as setting a private field.", o.step)}
}
