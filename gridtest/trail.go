package gridtest

import (
	"fmt"
	"strings"
	"sync"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/internal/builtin"
	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/text"
)

const (
	maxLogLines    = 20
	maxPictureArea = 1600
)

// A trail is what a run remembers in order to explain a failure. The code under test
// may still be running then, so the world itself cannot be read.
type trail struct {
	mu       sync.Mutex
	step     int             // the latest to begin
	position int             // before that step, or before the latest move
	before   string          // the picture before that step, if the world is small
	log      []string        // the last lines of that step
	dropped  int             // the number of lines before those
	board    string          // the world before the first step, if a board file can describe it
	state    []failure.State // what that file leaves out
	digests  []uint32        // by position
	moves    []failure.Move  // in a game

	turns    int // that have begun in the step
	innocent int // the turns at the start of the step that cannot be the mistake
}

// beginStep notes the world as it is before a step.
func (r *Run) beginStep() {
	picture := ""
	if r.world.Bounds().Area() <= maxPictureArea && !isGrading() {
		picture = board.Picture(r.world, r.kinds...)
	}
	if r.world.Steps() == 0 {
		r.noteBoard()
	}
	r.trail.mu.Lock()
	defer r.trail.mu.Unlock()
	r.trail.step, r.trail.before, r.trail.log, r.trail.dropped = r.world.Steps()+1, picture, nil, 0
	r.trail.position, r.trail.turns, r.trail.innocent = r.position(), 0, 0
}

// position returns how far the run has come, as a [failure.Failure] counts that.
func (r *Run) position() int {
	last := failure.Move{Step: r.firstStep}
	if n := len(r.trail.moves); n > 0 {
		last = r.trail.moves[n-1]
	}
	return last.Position + r.world.Steps() - last.Step
}

// noteDigest notes the world as it is, so that the view can tell if its run is another. It is
// called after each step or move, and whenever the test itself may have changed the world.
func (r *Run) noteDigest() {
	if isGrading() {
		return
	}
	position, digest := r.position(), failure.Digest(r.world)
	r.trail.mu.Lock()
	defer r.trail.mu.Unlock()
	for len(r.trail.digests) <= position {
		r.trail.digests = append(r.trail.digests, 0)
	}
	if position >= 0 { // unless the test has rewound the world
		r.trail.digests[position] = digest
	}
}

// noteMove calls the hook for a key or a click, and notes the move even if the hook never returns.
func (r *Run) noteMove(move failure.Move, hook func() error) error {
	move.Position, move.Step = r.position()+1, r.world.Steps()
	r.trail.mu.Lock()
	r.trail.moves = append(r.trail.moves, move)
	r.trail.mu.Unlock()
	defer func() {
		r.trail.mu.Lock()
		defer r.trail.mu.Unlock()
		r.trail.moves[len(r.trail.moves)-1].Step = r.world.Steps()
	}()
	return hook()
}

// endMove notes the world after a move, which may have taken any number of steps.
func (r *Run) endMove() {
	r.noteDigest()
	r.trail.mu.Lock()
	defer r.trail.mu.Unlock()
	r.trail.step = r.world.Steps()
}

// beginTurn counts a turn. The library's own actors make no mistakes.
func (t *trail) beginTurn(a actor.Actor) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.innocent == t.turns && builtin.Is(a) {
		t.innocent++
	}
	t.turns++
}

// markAsBoard declares that a board file can describe the world. Writing one calls the
// actors' Color methods, which are the user's code.
func (r *Run) markAsBoard() {
	r.t.Helper()
	r.isBoard = true
	r.guard(func() error {
		r.noteBoard()
		return nil
	})
}

func (r *Run) noteBoard() {
	var file strings.Builder
	if r.isBoard && !isGrading() && board.Write(&file, r.world, r.kinds...) == nil {
		state := failure.StateOf(r.world)
		r.trail.mu.Lock()
		defer r.trail.mu.Unlock()
		r.trail.board, r.trail.state = file.String(), state
	}
}

func (t *trail) add(note actor.Note) {
	if note.Pause {
		return
	}
	line := text.Printable(note.Text)
	if note.Actor != nil {
		line = fmt.Sprintf("%s at %v: %s", actor.Kind(note.Actor), note.Actor.Location(), line)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.log = append(t.log, line)
	if len(t.log) > maxLogLines {
		t.log, t.dropped = t.log[1:], t.dropped+1
	}
}
