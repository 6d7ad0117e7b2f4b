package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gridworld/gridworld/internal/hosting"
)

// Resume takes over the timeline of the last program, and from then on keeps the
// host up to date. Call it once, before any command, on a timeline that is Hosted.
func (t *Timeline) Resume(host Host, from hosting.Handover) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.launch()
	t.journal.host = host
	saved, all := readJournal(from.Journal)
	if saved.Start == nil {
		return
	}
	h, skipped := t.savedHistory(saved)
	report := &reload{history: h, Reload: Reload{ID: t.announce(), Position: -1, Skipped: skipped}, skipped: map[int]string{}}
	t.restoreUndos(h, saved.Start, all)

	goal := historyPos{h, saved.Cursor.Position}
	last, until := readMark(from.Mark)
	switch {
	case from.NewCode:
		goal.position, t.reload = saved.Cursor.Wanted, report
	case from.Death == nil:
		t.notify(Notice{Text: "Stopped the code that hung."})
	case until > last.position && until > 0 && saved.Cursor.Hung == (late{}):
		goal.position, t.trace = until, &trace{last.position, saved.Cursor}
	default:
		goal = t.recoverFrom(*from.Death, last, goal, saved.Cursor)
	}
	t.chosen, t.queue = saved.Cursor.Chosen, nil // the journal has the opening commands' entries
	if saved.Cursor.GameSpeed == t.gameSpeed() { // or else the new code's WithPlay holds
		t.pace.speed = saved.Cursor.Speed
		if saved.Cursor.Running && from.Death == nil {
			t.queue = []Command{Play{}}
		}
	}

	// The run that New made will do if it started in the same way.
	if s := saved.Start; s.Seed == nil && len(s.Params) == 0 && s.Rows == 0 {
		t.run.history, t.run.outcomes = h, []outcome{{hash: t.goal.hashes[0]}}
		t.absorb()
	} else {
		t.run = nil
	}
	t.seek(goal)
}

// savedHistory returns a history that has yet to be played again, and what of its origin no longer applies.
func (t *Timeline) savedHistory(saved record) (h *history, skipped []string) {
	h = &history{previous: saved.Hashes, planned: saved.Cursor.End, cause: saved.Start.Cause}
	h.origin, skipped = t.savedOrigin(saved.Start)
	for _, s := range saved.Edits {
		if e, ok := s.entry(); ok {
			h.edits = append(h.edits, e)
		}
	}
	return h, skipped
}

// restoreUndos gives h back the histories that Undo and Redo could reach from its start.
func (t *Timeline) restoreUndos(h *history, start *savedStart, all map[int]record) {
	for child, to, n := h, start.Parent, 0; all[to.Number].Start != nil && n < maxUndos; n++ {
		parent, _ := t.savedHistory(all[to.Number])
		child.parent = historyPos{parent, to.Position}
		child, to = parent, all[to.Number].Start.Parent
	}
	for parent, to, n := h, start.Undone, 0; all[to.Number].Start != nil && n < maxUndos; n++ {
		child, _ := t.savedHistory(all[to.Number])
		parent.undone = historyPos{child, to.Position}
		parent, to = child, all[to.Number].Start.Undone
	}
}

// savedOrigin returns the origin that the user chose, and what of it no longer applies.
func (t *Timeline) savedOrigin(s *savedStart) (o origin, skipped []string) {
	o = t.goal.origin
	o.seed, o.rows, o.cols = *cmp.Or(s.Seed, &o.seed), s.Rows, s.Cols
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		if changed, err := o.model.with(map[string]string{name: s.Params[name]}); err != nil {
			skipped = append(skipped, fmt.Sprintf("Setting %s to %s: %v", name, s.Params[name], err))
		} else {
			o.model = changed
		}
	}
	return o, skipped
}

// recoverFrom explains the end of the last program, and returns the position just before it.
func (t *Timeline) recoverFrom(death hosting.Death, last progress, goal historyPos, c cursor) historyPos {
	if c.Hung != (late{}) {
		last = progress{position: c.Hung.Position, step: c.Hung.Step, doing: c.Hung.Doing}
	}
	when := ""
	switch last.doing {
	case stepping, measuring:
		when, goal.position = fmt.Sprint(" in step ", last.step+1), last.position
		c.Wanted = max(c.Wanted, last.position+1)
	case editing, hooking:
		when, goal.position = fmt.Sprint(" in your change after step ", last.step), last.position
	case drawing:
		when, goal.position = fmt.Sprint(" while drawing step ", last.step), goal.before(last.position)
	case checking:
		when = fmt.Sprint(" while checking step ", last.step+1)
	case settingUp:
		when = " in the set-up"
	}
	who := "The program"
	if last.actor.Actor != 0 {
		who = last.culprit()
	}
	t.death = &Fault{Title: who + " " + death.Verb + when, Detail: death.Detail, Stack: cmp.Or(death.Stack, c.Stack), Actor: last.actor.Actor, NoBack: true}
	t.unfinishedSeek = unfinishedSeek{goal, c.Wanted}
	return goal
}

// A Reload says how new code compares with the code that it replaced.
type Reload struct {
	ID       uint64   `json:"id"`
	Position int      `json:"position"` // of the first entry that differs, or -1
	Step     int      `json:"step"`     // of that entry, or else the last that is known to be the same
	Skipped  []string `json:"skipped"`  // the user's edits that no longer apply
}

// A reload is a [Reload] in the making.
type reload struct {
	Reload
	history      *history
	skipped      map[int]string // by position
	checked      int            // the last position that has been compared
	lookAheadRun *run           // plays the part of the history that is past the goal
	done         bool           // with looking ahead
}

// compare notes how an entry turned out with the new code.
func (r *reload) compare(o outcome) {
	if o.refusal != nil {
		r.skipped[o.position] = fmt.Sprintf("%s after step %d: %v", describe(r.history.edits.at(o.position)), o.step, o.refusal)
	}
	if r.Position >= 0 || o.position < r.checked || o.position >= len(r.history.previous) {
		return
	}
	r.checked, r.Step = o.position, o.step
	if o.hash != r.history.previous[o.position] {
		r.Position, r.Step, r.lookAheadRun = o.position, o.stepPlayed(), nil
	}
}

func (r *reload) describe() *Reload {
	const maxListed = 20
	report := r.Reload
	report.Skipped = slices.Clone(report.Skipped)
	for i, position := range slices.Sorted(maps.Keys(r.skipped)) {
		if i == maxListed {
			report.Skipped = append(report.Skipped, fmt.Sprintf("and %d more", len(r.skipped)-i))
			break
		}
		report.Skipped = append(report.Skipped, r.skipped[position])
	}
	return &report
}

// lookAheadIsDue reports whether the first difference may be past the goal.
func (t *Timeline) lookAheadIsDue() bool {
	r := t.reload
	return r != nil && t.state == Idle && r.history == t.goal.history && t.shown == t.goal &&
		!r.done && r.Position < 0 && r.checked < len(r.history.previous)-1
}

// lookAhead plays a little more of the history in a run of its own.
func (t *Timeline) lookAhead() {
	report, h := t.reload, t.reload.history
	if report.lookAheadRun == nil {
		report.lookAheadRun = newSideRun(h)
	}
	r := report.lookAheadRun
	edits, last := h.edits, len(h.previous)-1
	t.startOn(r, checking, func(r *run) error {
		if r.position < 0 {
			return r.setUp(h.origin, t.config.Kinds)
		}
		r.play(edits, last)
		return nil
	}, func(err error) {
		if err != nil && r.position >= 0 {
			r.crashed(err)
		}
		for _, o := range r.outcomes {
			report.compare(o)
		}
		r.outcomes = r.outcomes[:0]
		if r.position < 0 || r.position == last {
			report.done, report.lookAheadRun = true, nil
		}
	})
}

// Problem is a command from the host. It shows why newer code is not running, or
// with no title takes that away. It does not wait its turn.
type Problem Fault

func (c Problem) obey(t *Timeline) {
	t.problem = nil
	if c.Title != "" {
		t.problem = new(Fault(c))
	}
}

// Findings is a command from the host. It shows what gridworld vet says of the code, or if
// it is empty takes that away. It does not wait its turn.
type Findings string

func (c Findings) obey(t *Timeline) { t.findings = c }
