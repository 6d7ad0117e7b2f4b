package timeline

import (
	"fmt"
	"slices"

	"github.com/gridworld/gridworld/internal/failure"
)

// seekFailure gives the history the keys and clicks of a failing test, and goes to just
// before the step, the turn or the move that may be the mistake.
func (t *Timeline) seekFailure(f *failure.Failure) {
	h, position := t.goal.history, min(f.Position, maxEntries)
	for _, m := range f.Moves {
		h.edits, h.planned = append(h.edits, entry{position: m.Position, step: m.Step, edit: editOf(m)}), m.Position
	}
	if position >= h.planned { // so a step is next, and not a move
		for range min(f.Turns, failure.MaxActors) {
			position++
			h.edits = append(h.edits, entry{position: position, step: f.Step - 1, midStep: true, edit: Turn{}})
		}
	}
	if position > 0 {
		t.seek(historyPos{h, position})
	}
}

func editOf(m failure.Move) Edit {
	if m.Key != "" {
		return Key{m.Key}
	}
	return Click{m.Click}
}

// positionInTest returns the test's number for a position, which counts no parts of steps.
// It reports false if the user has made other edits up to there than the test did.
func positionInTest(f *failure.Failure, edits script, position int) (int, bool) {
	parts, moves := 0, f.Moves
	for _, e := range edits.upTo(position) {
		switch {
		case isPartOfStep(e.edit) && e.midStep:
			parts++
		case isPartOfStep(e.edit): // which took the place of a step
		case len(moves) > 0 && e.edit == editOf(moves[0]) && e.position-parts == moves[0].Position:
			moves = moves[1:]
		default:
			return 0, false
		}
	}
	position -= parts
	return position, !slices.ContainsFunc(moves, func(m failure.Move) bool { return m.Position <= position })
}

// compareWithTest warns if the run is not the failing test's, unless the user has changed it.
func (t *Timeline) compareWithTest(o outcome) {
	h, f := t.run.history, t.run.failure
	if position, ok := positionInTest(f, h.edits, o.position); ok && h.warning.Text == "" && f.IsUnlike(position, o.digest) {
		h.warning = Warning{t.announce(), fmt.Sprintf("From step %d, this run differs from the one in the test. Either the code has changed since, "+
			"or the test does something that this page cannot repeat, such as setting a private field.", o.step)}
	}
}
