package gridtest_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	stored "github.com/gridworld/gridworld/internal/failure"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// talker walks east, and logs 30 lines in each turn.
var talker = student(func(s *Student, w *actor.World) error {
	for i := range 30 {
		w.Logf("thought %d.%d \x1b", w.Steps()+1, i)
	}
	return w.Move(s, s.Location().Adjacent(grid.East))
})

// storedFailure reads the file that the command in a message names.
func storedFailure(t *testing.T, message string) *stored.Failure {
	t.Helper()
	path := regexp.MustCompile(`(?:--failure |FAILURE=)['"]?(.*\.json)`).FindStringSubmatch(message)
	if path == nil {
		t.Fatalf("there is no command in:\n%s", message)
	}
	return Must(stored.Load(path[1]))
}

func TestTheViewOpensAtTheTurnThatMayBeWrong(t *testing.T) {
	failing := student(func(s *Student, _ *actor.World) error {
		if s.Location().Col == 3 {
			return errors.New("oops")
		}
		return nil
	})
	for start, turns := range map[string]int{"S*..": 0, "#**#S": 2, "*S*SS": 3, "**": 0} {
		message := wholeFailure(t, func(t testing.TB) { gridtest.New(t, start, failing).Expect(1, ".") })
		Equal(t, "turns that are skipped in "+start, storedFailure(t, message).Turns, turns)
	}
}

func TestAChangeAfterTheLastStepIsPartOfTheTestsRun(t *testing.T) {
	var run *gridtest.Run
	f := storedFailure(t, wholeFailure(t, func(t testing.TB) {
		run = gridtest.New(t, "#.")
		run.Step(1)
		run.World().Add(new(actor.Rock), grid.At(0, 1))
		run.Expect(0, "#.")
	}))
	Equal(t, "the last digest", f.Digests[1], stored.Digest(run.World()))
}

func TestAFailureGivesItsLogAndACommand(t *testing.T) {
	expect := func(t testing.TB) { gridtest.New(t, "Seed 7\nS...#", talker).Expect(2, "S...#") }
	message := wholeFailure(t, expect)
	Says(t, message, "Logged in step 2:", "10 earlier lines", "Student at (0, 1): thought 2.29")
	if strings.Contains(message, "thought 1.") || strings.Contains(message, "\x1b") {
		t.Errorf("an earlier step or an escape byte is in:\n%s", message)
	}
	Says(t, message, "gridworld dev ", "--failure ")
	f := storedFailure(t, message)
	Equal(t, "seed and step", fmt.Sprint(f.Seed, f.Step), "7 2")
	Equal(t, "the board", board.Picture(Must(Must(board.Load(f.Board, talker)).Setup(7)), talker), "S...#\n")

	t.Setenv("GRIDTEST_GRADING", "1")
	if message := wholeFailure(t, expect); strings.Contains(message, "gridworld dev") || !strings.Contains(message, "thought 2.29") {
		t.Errorf("the grader should get the log and no command, but got:\n%s", message)
	}
}

func TestAFailedGoldenRunShowsTheBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	golden := func(start string) string {
		return failure(t, func(t testing.TB) { gridtest.New(t, start).Golden(0) })
	}
	t.Setenv("GRIDTEST_UPDATE", "1")
	golden("Grid 1 3\nBug 0 1 east")
	t.Setenv("GRIDTEST_UPDATE", "")
	Says(t, golden(".B."), "direction 90", "\n.B.\n", "GRIDTEST_UPDATE")
	t.Setenv("GRIDTEST_GRADING", "1")
	if message := golden(".B."); strings.Contains(message, "GRIDTEST_UPDATE") || !strings.Contains(message, "\n.B.\n") {
		t.Errorf("the grader should get the board and no advice to update, but got:\n%s", message)
	}
}

func TestAStudentIsGivenOnlyWhatTheyCanUse(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GRIDTEST_UPDATE", "1")
	gridtest.New(t, "B.").Golden(0)
	t.Setenv("GRIDTEST_UPDATE", "")
	OK(t, os.Mkdir("vendor", 0o777), os.WriteFile("vendor/modules.txt", nil, 0o666))
	message := wholeFailure(t, func(t testing.TB) { gridtest.New(t, ".B").Golden(0) })
	Says(t, message, "first that differs", "GRIDWORLD_FAILURE=", " run .")
	if strings.Contains(message, "gridworld dev") || strings.Contains(message, "GRIDTEST_UPDATE") {
		t.Errorf("a student should get no gridworld command, and no advice to update, but got:\n%s", message)
	}
}

// inChild runs code in a copy of the test program, which must fail, and returns its output.
func inChild(t *testing.T, code func()) string {
	if os.Getenv("GRIDTEST_CHILD") != "" {
		code()
		t.SkipNow()
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "GRIDTEST_CHILD=1")
	output, err := child.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		t.Fatalf("got %v, want exit status 1:\n%s", err, output)
	}
	return string(output)
}

func explore(w *actor.World, loc grid.Location, depth int) int {
	if depth == 0 || !w.Bounds().Contains(loc) {
		return 0
	}
	return 1 + explore(w, loc, depth-1)
}

func TestEndlessRecursionFailsBriefly(t *testing.T) {
	output := inChild(t, func() {
		gridtest.New(t, "S..#", student(func(s *Student, w *actor.World) error {
			explore(w, s.Location(), 100_000-200_000*w.Steps()) // deep in step 1, and endless in step 2
			return w.Move(s, grid.At(0, 1))
		})).Step(2)
	})
	Says(t, output, "--- FAIL: "+t.Name(), "step 2: Student at (0, 1)", "keeps calling itself", "gridtest_test.explore", "failure_test.go:", ".S.#")
	Equal(t, "the step to show", storedFailure(t, output).Step, 2)
	if lines := strings.Count(output, "\n"); lines > 20 {
		t.Errorf("got %d lines:\n%s", lines, output)
	}
}

func TestRepeatedFailuresAreFolded(t *testing.T) {
	output := inChild(t, func() {
		dir := t.TempDir()
		for i, size := range []int{1, 1, 2, 3, 4, 5, 6} {
			OK(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".txt")), []byte(strings.Repeat(".", size)+"S"), 0o666))
		}
		gridtest.Boards(t, dir, func(_ *testing.T, run *gridtest.Run, steps int) { run.Step(steps) }, hop(1))
	})
	Says(t, output, "failed as "+t.Name()+"/0 did", "failed too. To see why, run go test -run "+t.Name()+"/6")
	Equal(t, "failures in full", strings.Count(output, "outside the world"), 5)
}
