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
	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/outfile"
	"github.com/gridworld/gridworld/internal/params"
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
