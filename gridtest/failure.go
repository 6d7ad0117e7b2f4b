package gridtest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/internal/builtin"
	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/outfile"
	"github.com/gridworld/gridworld/internal/params"
	"github.com/gridworld/gridworld/internal/text"
)

// isGrading reports whether the grader is running the tests. Then the reader of a
// failure is not at this machine, and cannot run commands on it.
func isGrading() bool { return os.Getenv("GRIDTEST_GRADING") == "1" }

// maxExplained is how many different failures of one check are given in full.
const maxExplained = 5

// failures ends the subtests of one check, and shortens the messages that repeat.
// A nil one shortens nothing.
type failures struct {
	mu        sync.Mutex
	explained []explanation
}

type explanation struct{ test, message string }

// fatal ends a test with an error and, unless that is a repeat, with details.
func (f *failures) fatal(t testing.TB, err error, details func() string) {
	t.Helper()
	message := err.Error()
	if summary := f.fold(t, message); summary != "" && !errors.Is(err, errRecursion) {
		t.Fatal(summary)
	}
	if details != nil {
		if more := details(); more != "" {
			message = strings.TrimRight(message, "\n") + "\n" + more
		}
	}
	if errors.Is(err, errRecursion) {
		// A goroutine cannot be stopped, and this one is about to crash the program.
		fmt.Printf("--- FAIL: %s\n    %s\n", t.Name(), strings.ReplaceAll(message, "\n", "\n    "))
		if !isGrading() { // the grader runs each test alone
			fmt.Println("The remaining tests cannot run until this is fixed.")
		}
		os.Exit(1)
	}
	t.Fatal(message)
}

// fold returns one line to print in place of a failure, or "" to print it in full.
func (f *failures) fold(t testing.TB, message string) string {
	if f == nil || isGrading() { // the grader folds them itself
		return ""
	}
	next := explanation{t.Name(), message}
	f.mu.Lock()
	defer f.mu.Unlock()
	switch i := slices.IndexFunc(f.explained, func(earlier explanation) bool { return earlier.message == next.message }); {
	case i >= 0:
		return fmt.Sprintf("failed as %s did.", f.explained[i].test)
	case len(f.explained) == maxExplained:
		return "failed too. To see why, run go test -run " + params.ShellWord(regexp.QuoteMeta(next.test))
	default:
		f.explained = append(f.explained, next)
	}
	return ""
}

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
	r.noteDigest() // again, since the test may have changed the world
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

// noteDigest notes the world as it is, so that the view can tell if its run is another.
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

// fatal ends the test with an error, the log of the failing step, and a command that shows it.
func (r *Run) fatal(err error) {
	r.t.Helper()
	r.failures.fatal(r.t, err, func() string { return r.details(err) })
}

func (r *Run) details(err error) string {
	t := &r.trail
	t.mu.Lock()
	defer t.mu.Unlock()
	var details strings.Builder
	if errors.Is(err, errHung) && t.before != "" {
		fmt.Fprintf(&details, "\nThe board before step %d:\n\n%s", t.step, t.before)
	}
	if len(t.log) > 0 {
		fmt.Fprintf(&details, "\nLogged in step %d:\n", t.step)
		if t.dropped > 0 {
			fmt.Fprintf(&details, "  (%d earlier lines are left out)\n", t.dropped)
		}
		fmt.Fprintf(&details, "  %s\n", strings.Join(t.log, "\n  "))
	}
	if isGrading() || r.isBoard && t.board == "" {
		return details.String()
	}
	introduction := "To see this step in the view, run:"
	if !r.isBoard {
		introduction = "If your program has this set-up, see this step with:"
	}
	f := failure.Failure{Test: r.t.Name(), Seed: r.seed, State: t.state, Moves: t.moves, Step: t.step, Position: t.position, Turns: r.turnsBefore(err), Digests: t.digests}
	if command, err := viewCommand(f, t.board); err == nil {
		fmt.Fprintf(&details, "\n%s\n  %s\n", introduction, command)
	}
	return details.String()
}

// turnsBefore returns how many turns of the failing step are known to come before the
// mistake. The trail must be locked.
func (r *Run) turnsBefore(err error) int {
	turns := r.trail.innocent
	if _, failed := errors.AsType[*actor.ActError](err); failed || r.watch.isInTurn() {
		turns = r.trail.turns - 1
	}
	if turns >= r.trail.turns || turns > failure.MaxActors {
		return 0
	}
	return turns
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return outfile.Write(path, func(out io.Writer) error {
		_, err := io.WriteString(out, content)
		return err
	})
}
