package timeline

import "slices"

// A turn or a breakpoint is only a way of looking. In the past it splits the entry
// that was next into two, and all the later entries move up by one position.

// split puts an entry that played part of a step into the run's history.
func (t *Timeline) split(o outcome) {
	h := t.run.history
	isPast := o.position <= historyPos{h, o.position - 1}.end()
	// A part that ends where the next entry did takes its place.
	if isPast && o.midStep && h.edits.at(o.position) != (Breakpoint{o.lastActor}) {
		h.makeRoom(o.position, o.hash)
		if t.reload != nil && t.reload.history == h {
			t.reload.makeRoom(o.position)
		}
	}
	if isPast {
		t.journal.history = nil // so that it is written afresh
	}
	e := h.edits.entryAt(o.position) // whose place in its step the later entries rely on
	if e.edit == nil {
		e = entry{position: o.position, step: o.step, midStep: o.midStep}
	}
	e.edit = o.part
	h.edits = h.edits.with(e)
}

// makeRoom moves the entries from a position on up by one, for an entry with the given hash.
// It replaces the history's lists, which others may share.
func (h *history) makeRoom(position int, hash uint32) {
	insert := func(hashes []uint32) []uint32 {
		if position >= len(hashes) {
			return hashes
		}
		return slices.Insert(slices.Clip(hashes), position, hash)
	}
	h.hashes, h.previous, h.planned = insert(h.hashes), insert(h.previous), movedUp(h.planned, position)
	h.edits = slices.Clone(h.edits)
	for i, e := range h.edits {
		h.edits[i].position = movedUp(e.position, position)
	}
	for i, c := range h.checkpoints.list {
		moved := *c
		moved.position = movedUp(c.position, position)
		h.checkpoints.list[i] = &moved
	}
	h.log = h.log.upTo(position - 1) // playing on brings the later lines back
}

// makeRoom follows [history.makeRoom].
func (r *reload) makeRoom(position int) {
	skipped := map[int]string{}
	for at, text := range r.skipped {
		skipped[movedUp(at, position)] = text
	}
	r.Position, r.checked, r.skipped, r.lookAheadRun = movedUp(r.Position, position), movedUp(r.checked, position), skipped, nil
}

// movedUp returns what becomes of a position when room is made at another.
func movedUp(position, room int) int {
	if position >= room {
		return position + 1
	}
	return position
}
