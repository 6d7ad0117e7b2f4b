package timeline

import (
	"cmp"
	"slices"
)

const (
	maxEntries = 10_000_000 // of a history, each of which stays in memory
	maxUndos   = 20
)

// A history is a list of entries: the start, at position 0, and then steps and
// edits. Its lists are only ever appended to or replaced, so jobs and branches share them.
type history struct {
	origin      origin
	firstStep   int      // of the set-up's world; it is here because Go to works without a run
	hashes      []uint32 // a hash of the scene after each entry that has been played
	edits       script
	checkpoints checkpoints
	log         log
	warning     Warning

	previous []uint32 // the hashes from the last program, if it had this history
	planned  int      // the end of the history in that program

	cause  string     // why it branched, as the end of "Undo …"
	parent historyPos // where it branched from, if anywhere
	undone historyPos // where Redo goes, if anywhere

	number      int  // by which the journal last knew it, or 0
	divergedRun *run // is in this history, which a replay could not repeat
}

// A historyPos is a position in a history.
type historyPos struct {
	*history
	position int
}

// end returns the last position that can be sought from p.
func (p historyPos) end() int { return max(p.position, len(p.hashes)-1, p.planned) }

// before returns where Back goes. It undoes a step, an edit or a whole stroke, along
// with any moves after that which changed nothing that can be seen.
func (h *history) before(position int) int {
	for h.edits.continuesStroke(position) || h.edits.entryAt(position).unseen {
		position--
	}
	return max(0, position-1)
}

// after returns where Step goes: to the next entry, or the end of its stroke.
func (h *history) after(position int) int {
	for position++; h.edits.continuesStroke(position + 1); position++ {
	}
	return position
}

// positionOf returns the position at which a step has ended and the edits after it have been made.
func (h *history) positionOf(step int) int {
	last := entry{step: h.firstStep}
	step = max(step, h.firstStep)
	for _, e := range h.edits {
		if e.step > step || e.step == step && isPartOfStep(e.edit) && e.position > last.position+step-last.step {
			return min(e.position, last.position+step-last.step)
		}
		last = e
	}
	return last.position + step - last.step
}

// upTo returns a history that is like h as far as a position, and ends there.
func (h *history) upTo(position int) *history {
	part := *h
	part.hashes = slices.Clip(h.hashes[:min(position+1, len(h.hashes))])
	part.edits, part.checkpoints, part.undone = slices.Clip(h.edits.upTo(position)), h.checkpoints.upTo(position), historyPos{}
	part.log, part.divergedRun, part.number = h.log.upTo(position), nil, 0
	part.previous, part.planned = h.previous[:min(position+1, len(h.previous))], min(position, h.planned)
	return &part
}

// branch makes h follow on from p, so that Undo returns there. The oldest
// histories are forgotten once there are too many, or they are too long.
func (p historyPos) branch(h *history, cause string) *history {
	h.cause, h.parent, p.undone = cause, p, historyPos{}
	p.checkpoints.shelve()
	entries := 0
	for older, undos := p.history, 1; older.parent.history != nil; older, undos = older.parent.history, undos+1 {
		entries += len(older.hashes)
		if undos == maxUndos || entries > maxEntries/2 {
			older.parent = historyPos{}
			break
		}
	}
	return h
}

// A script is the entries of a history that are not steps, in order.
type script []entry

type entry struct {
	position int
	step     int    // the world's count of steps after it
	midStep  bool   // a step was under way after it
	kind     string // of the actor that it changed, if any
	edit     Edit
	unseen   bool // it is a move in a game, and the world looked the same after it
}

func (s script) search(position int) (int, bool) {
	return slices.BinarySearchFunc(s, position, func(e entry, p int) int { return cmp.Compare(e.position, p) })
}

// entryAt returns the entry at a position, which for a step is zero.
func (s script) entryAt(position int) entry {
	if i, found := s.search(position); found {
		return s[i]
	}
	return entry{}
}

// at returns the edit at a position, or nil for a step.
func (s script) at(position int) Edit { return s.entryAt(position).edit }

func (s script) upTo(position int) script {
	if n, _ := s.search(position + 1); n < len(s) {
		return s[:n:n]
	}
	return s
}

// with returns a script in which an entry takes the place of any other at its position.
func (s script) with(e entry) script {
	later, _ := s.search(e.position + 1)
	return append(append(s.upTo(e.position-1), e), s[later:]...)
}

// continuesStroke reports whether an entry and the one before are of one drag.
func (s script) continuesStroke(position int) bool {
	this, _ := s.at(position).(Paint)
	last, _ := s.at(position - 1).(Paint)
	return this.Stroke != 0 && this.Stroke == last.Stroke
}
