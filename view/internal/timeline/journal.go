package timeline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/gridworld/gridworld/view/internal/frame"
)

// A Host runs the program, and keeps the timeline outside it. So the host can
// kill or replace the program, and give the timeline to [Timeline.Resume] in the
// next one. It does not need to understand what it keeps. Its methods may be
// called from several goroutines, and must take effect even if the caller then hangs.
type Host interface {
	// Append adds a record to the journal.
	Append(record []byte)

	// SetProgress replaces the note of what the user's code is doing. It is called before
	// every step, unless marks are sparse. The end of a longer mark may be left behind a shorter one.
	SetProgress(mark []byte)

	// Mute says whether what the program prints from now on is from a replay.
	Mute(muted bool)

	// Restart asks for the program to be replaced, to stop code that has hung.
	Restart()
}

// A record is one line of a journal. It adds to the records before it, unless it has a Start.
type record struct {
	Start  *savedStart  `json:",omitempty"`
	Hashes []uint32     `json:",omitempty"`
	Edits  []savedEntry `json:",omitempty"`
	Cursor cursor
}

// A savedStart is the beginning of a history. It has only what the user chose
// in the page, so that a default that is changed in the code takes effect.
type savedStart struct {
	Seed       *uint64
	Params     map[string]string
	Rows, Cols int
	Previous   []uint32

	Number         int // is new each time that a history is written
	Cause          string
	Parent, Undone link
}

// A link is a position in an earlier history of a journal. Its zero value is none.
type link struct{ Number, Position int }

// A cursor is where a timeline is, and what it is doing.
type cursor struct {
	Position, End int
	Wanted        int // where it would be if the code had not failed on the way
	Speed         float64
	GameSpeed     float64 // as the code sets it, or -1 if it is no game
	Running       bool
	Chosen        frame.Choice
	Stack         string // of a job that is slow
	Hung          late   // takes the place of the mark, which is then the stand-in's
}

// late is the progress of a hung job, or zero.
type late struct {
	Position, Step int
	Doing          activity
}

type savedEntry struct {
	Position, Step  int
	Kind            string
	Type            string
	Edit            json.RawMessage
	MidStep, Unseen bool `json:",omitempty"`
}

func (e entry) saved() savedEntry {
	text, _ := json.Marshal(e.edit)
	return savedEntry{e.position, e.step, e.kind, reflect.TypeOf(e.edit).Name(), text, e.midStep, e.unseen}
}

func (s savedEntry) entry() (e entry, ok bool) {
	for _, sample := range []Edit{Paint{}, Move{}, Remove{}, Rotate{}, Recolor{}, Set{}, Call{}, Key{}, Click{}, Turn{}, Breakpoint{}} {
		if typ := reflect.TypeOf(sample); typ.Name() == s.Type {
			edit := reflect.New(typ)
			err := json.Unmarshal(s.Edit, edit.Interface())
			return entry{s.Position, s.Step, s.MidStep, s.Kind, edit.Elem().Interface().(Edit), s.Unseen}, err == nil
		}
	}
	return entry{}, false
}

// A journal is how much of a timeline its host has been given.
type journal struct {
	host          Host // nil until the timeline has been resumed
	history       *history
	hashes, edits int
	cursor        cursor
	starts        int // how many it has
}

// writeJournal brings the host up to date. A history whose set-up has not worked
// yet is left out, so that it cannot take the place of a good one.
func (t *Timeline) writeJournal() {
	j, h := &t.journal, t.goal.history
	if j.host == nil || len(h.hashes) == 0 {
		return
	}
	c := t.cursor()
	switch {
	case j.history != h:
		j.host.Append(t.appendHistory(nil, h, c))
	case c != j.cursor || j.hashes < len(h.hashes) || j.edits < len(h.edits):
		j.host.Append(appendRecord(nil, record{Hashes: h.hashes[j.hashes:], Cursor: c}, h.edits[j.edits:]))
	}
	j.history, j.hashes, j.edits, j.cursor = h, len(h.hashes), len(h.edits), c
}

// appendHistory appends the record of a whole history. Before that come those that
// Undo and Redo can reach from it, unless the journal has them.
func (t *Timeline) appendHistory(text []byte, h *history, c cursor) []byte {
	t.journal.starts++
	h.number = t.journal.starts
	linkTo := func(p historyPos) link {
		if p.history == nil {
			return link{}
		}
		if p.number == 0 {
			text = t.appendHistory(text, p.history, cursor{End: p.end()})
		}
		return link{p.number, p.position}
	}
	start := t.savedStart(h)
	start.Parent, start.Undone = linkTo(h.parent), linkTo(h.undone)
	return appendRecord(text, record{Start: start, Hashes: h.hashes, Cursor: c}, h.edits)
}

func appendRecord(text []byte, r record, edits script) []byte {
	for _, e := range edits {
		r.Edits = append(r.Edits, e.saved())
	}
	line, _ := json.Marshal(r)
	return append(append(text, line...), '\n')
}

func (t *Timeline) savedStart(h *history) *savedStart {
	o, defaults := h.origin, t.config.Model.params()
	s := &savedStart{Params: map[string]string{}, Rows: o.rows, Cols: o.cols, Previous: h.previous, Number: h.number, Cause: h.cause}
	if o.seed != t.config.Seed {
		s.Seed = &o.seed
	}
	for i, p := range o.model.params() {
		if p.Value != defaults[i].Value {
			s.Params[p.Name] = p.Value
		}
	}
	return s
}

func (t *Timeline) gameSpeed() float64 { return cmp.Or(t.config.Game, &Game{Speed: -1}).Speed }

func (t *Timeline) cursor() cursor {
	if t.trace != nil && t.state == Seeking {
		return t.trace.cursor
	}
	at := t.goal
	if t.pendingRecording != nil {
		at = t.pendingRecording.from
	}
	c := cursor{Position: at.position, Wanted: at.position, End: at.end(), Speed: t.pace.speed, GameSpeed: t.gameSpeed(), Running: t.isRunning(), Chosen: t.chosen}
	switch {
	case t.state == Hung:
		c.Wanted, c.Running, c.Stack = max(c.Wanted, t.hang.navigation.goal.position), false, t.hang.job.stack
		p := t.hang.job.run.progress.read()
		c.Hung = late{p.position, p.step, p.doing}
	case t.unfinishedSeek.reached == at:
		c.Wanted = t.unfinishedSeek.wanted
	}
	if t.job != nil && t.state != Hung {
		c.Stack = t.job.stack
	}
	return c
}

// readJournal adds up the records of each history in a journal. It returns the last
// history, and all of them by number. A line that was cut short ends the journal.
func readJournal(text []byte) (last record, all map[int]record) {
	all = map[int]record{}
	for line := range bytes.Lines(text) {
		var r record
		if json.Unmarshal(line, &r) != nil || r.Start == nil && last.Start == nil {
			break
		}
		if r.Start != nil {
			last = record{Start: r.Start}
		}
		last.Hashes, last.Edits, last.Cursor = append(last.Hashes, r.Hashes...), append(last.Edits, r.Edits...), r.Cursor
		all[last.Start.Number] = last
	}
	// Where the last code did not get to, it is taken to be like the code before it.
	if last.Start != nil && len(last.Hashes) < len(last.Start.Previous) && slices.Equal(last.Hashes, last.Start.Previous[:len(last.Hashes)]) {
		last.Hashes = last.Start.Previous
	}
	delete(all, 0) // which is no history
	return last, all
}
