//go:build unix

package browser

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/gridworld/gridworld/internal/hosting"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// A handout is an assignment as a student has it, with the library in it.
type handout struct{ name, dir string }

func newHandout(t *testing.T, name string) handout {
	h := handout{name, t.TempDir()}
	OK(t, os.CopyFS(h.dir, os.DirFS(filepath.Join(Root(t), "assignments", name))))
	Run(t, h.dir, "go", "mod", "edit", "-replace", "github.com/gridworld/gridworld="+Root(t))
	Run(t, h.dir, "go", "mod", "vendor")
	return h
}

// answer writes one file of the solution, with a mistake in it.
func (h handout) answer(t *testing.T, file, right, wrong string) {
	text := string(Must(os.ReadFile(filepath.Join(Root(t), "assignments/solutions", h.name, file))))
	Says(t, text, right)
	OK(t, os.WriteFile(filepath.Join(h.dir, file), []byte(strings.Replace(text, right, wrong, 1)), 0o666))
}

// openFailure runs a test that fails, and pastes the first command that it prints.
func (h handout) openFailure(t *testing.T, test string) page {
	goTest := exec.Command("go", "test", "-vet=off", "-ldflags=-s -w", "-run", test)
	goTest.Dir = h.dir
	output, _ := goTest.CombinedOutput()
	command := regexp.MustCompile(`(GRIDWORLD_FAILURE=|go -C ).*`).Find(output)
	if command == nil {
		t.Fatalf("there is no command in:\n%s", output)
	}
	return h.paste(t, string(command))
}

// paste runs a command in a shell that cannot open a browser, and presses Ctrl-C when the test ends.
func (h handout) paste(t *testing.T, command string) page {
	address := Serve(t, func(ctx context.Context, out io.Writer) error {
		shell := exec.CommandContext(ctx, "sh", "-c", command)
		shell.Env = append(os.Environ(), "PATH="+filepath.Join(strings.TrimSpace(Run(t, "", "go", "env", "GOROOT")), "bin"))
		shell.Dir, shell.Stdout, shell.Stderr, shell.SysProcAttr = h.dir, out, out, &syscall.SysProcAttr{Setpgid: true}
		shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGINT) }
		if err := shell.Run(); ctx.Err() == nil {
			return fmt.Errorf("%s ended by itself: %v", command, err)
		}
		return nil
	})
	Board(t, address) // which waits for the program
	return launch(t, "503", "ERR_").open(address)
}

func TestAFailingGeckoTestOpensAtItsMistake(t *testing.T) {
	h := newHandout(t, "gecko")
	t.Run("a search that adds no bean", func(t *testing.T) {
		h.answer(t, "gecko.go", "w.Add(new(PsychicBean), next)", "error(nil)")
		p := h.openFailure(t, "TestGecko/dead")
		p.press("t")
		p.shows("#trouble-title", "overflowed its stack in step")
		p.shows("#trouble-stack", "gecko.go:")
		p.shoot("failure-recursion")
		p.press("z")
		p.hides("#trouble")
	})
	t.Run("a gecko that does not face its flower", func(t *testing.T) {
		h.answer(t, "gecko.go", "g.SetDirection(here.Toward(a.Location()))", "")
		p := h.openFailure(t, "TestGecko/eating")
		p.shows("#about", "TestGecko/eating_flowers")
		p.press("t")
		p.shows("#played-actor", "PsychicGecko")
		p.drag(p.at("#changes", 0.5))
		p.shows("#change", "Flower #")
		p.hides("#warning")
		p.shoot("failure-flower")
	})
	t.Run("a mistake after the beans' turns", func(t *testing.T) {
		h.answer(t, "gecko.go", "return w.MoveOnto(g,", "if w.Steps() > 0 {\nreturn w.Remove(a)\n}\nreturn w.MoveOnto(g,")
		p := h.openFailure(t, "TestGecko/dead")
		p.until(`stage.frame.step > 0`)
		p.press("t")
		p.shows("#played", "PsychicGecko")
		p.shows("#change", "1 change")
		p.hides("#warning")
	})
}

func TestAFailingBugTestShowsItsOwnRun(t *testing.T) {
	h := newHandout(t, "bugs")
	t.Run("the test's Side", func(t *testing.T) {
		h.answer(t, "bugs.go", "b.moves = 0", "b.moves = 1")
		p := h.openFailure(t, "TestBoxBug/two")
		p.shows("#about", "failed at step 5")
		p.shows("#next", "BoxBug")
		p.has("1,0 1,1 2,0 3,0")
		p.shoot("failure-box")
		p.press("t")
		p.shows("#played", "BoxBug #1 turned to face 180°") // where it should move
		p.hides("#warning")
	})
	t.Run("a move off the edge", func(t *testing.T) {
		h.answer(t, "bugs.go", "b.moves < b.Side && b.CanMove(w)", "b.moves < b.Side")
		p := h.openFailure(t, "TestBoxBug/at_the_edge")
		p.press("t")
		p.shows("#trouble-title", "BoxBug at (0, 0) failed in step 2")
	})
	t.Run("a private field cannot be copied", func(t *testing.T) {
		h.answer(t, "bugs.go", "package main", "package main")
		test := "package main\nimport \"testing\"\nfunc TestPrivate(t *testing.T) { film(t, \"late\", BoxBug{Side: 1, moves: 1}, `\n0 1 2\n. . b\nb b *`) }"
		OK(t, os.WriteFile(filepath.Join(h.dir, "private_test.go"), []byte(test), 0o666))
		h.openFailure(t, "TestPrivate").shows("#warning", "From step 1, this run differs from the one in the test")
	})
}

func TestAFailingSearchOpensInItsMaze(t *testing.T) {
	h := newHandout(t, "theseus") // whose own stacks are not written yet
	t.Run("right before down", func(t *testing.T) {
		h.answer(t, "search.go", "grid.South, grid.West, grid.East", "grid.East, grid.West, grid.South")
		p := h.openFailure(t, "TestSearch/choices")
		p.until(`stage.frame.rows === 2 && stage.frame.cols === 2`)
		p.press("ss")
		p.has("0,1")
		p.press("s")
		p.shows("#stopped", "returned the path [(0, 0) (0, 1)]")
		p.shoot("failure-search")
	})
	t.Run("a search that forgets its marks", func(t *testing.T) {
		h.answer(t, "search.go", "marked[next] = true", "")
		t.Setenv("GRIDTEST_TIMEOUT", "1s")
		p := h.openFailure(t, "TestSearch/dead_ends")
		p.fill("#go-to", "100\r")
		p.atStep(100)
		p.hides("#stopped")
	})
	t.Run("a search that pushes a cell outside the maze", func(t *testing.T) {
		h.answer(t, "search.go", "m.IsOpen(next) && ", "")
		t.Setenv("GRIDTEST_TIMEOUT", "1s")
		p := h.openFailure(t, "TestSearch/one_way")
		p.press("ss")
		p.shows("#trouble-stack", "search.go:")
		p.shoot("failure-outside")
	})
	t.Run("a stack that is not written", func(t *testing.T) {
		h.answer(t, "search.go", "package main", "package main")
		p := h.paste(t, "go run .")
		p.press("s")
		p.shows("#trouble", "go test -run TestLinkedStack")

		h.answer(t, "linked.go", "package main", "package main")
		p = h.paste(t, "go run .")
		p.fill("#go-to", "500\r")
		p.shows("#stopped", "from (0, 0) to (10, 16)")
		p.shoot("theseus-solved")
	})
	t.Run("endless recursion", func(t *testing.T) {
		h.answer(t, "search.go", "\tmarked := map", "\tSearch(m, start, goal, thread)\n\tmarked := map")
		p := h.openFailure(t, "TestSearch/choices")
		p.press("s")
		p.shows("#trouble-title", "overflowed its stack in step 1")
		p.shows("#trouble-stack", "search.go:")
	})
}

// These are a program and its test, with a gap for the test's moves. In the game, a bug walks
// north by itself, "r" turns it right, "x" fails, and a click drops a rock.
const (
	gameMain = `package main
import ("context"; "errors"; "github.com/gridworld/gridworld/actor"; "github.com/gridworld/gridworld/grid"; "github.com/gridworld/gridworld/view")
func game(uint64) (view.Scene, error) {
	w, _ := actor.NewWorld(5, 5)
	bug := new(actor.Bug)
	return view.Scene{
		World: w,
		Keys:  map[string]func() error{"r": func() error { bug.Turn(grid.Right); return nil }, "x": func() error { return errors.New("oops") }},
		Click: func(loc grid.Location) error { return w.Add(new(actor.Rock), loc) },
	}, w.Add(bug, grid.At(4, 0))
}
func main() { view.ServeScene(context.Background(), game, view.WithPlay(5)) }`

	gameTest = `package main
import ("testing"; "github.com/gridworld/gridworld/grid"; "github.com/gridworld/gridworld/gridtest")
func TestGame(t *testing.T) {
	g := gridtest.Play(t, game)
	g.Click(grid.At(0, 4))
	g.Press("Wait", "r")
	%s
}`
)

func TestAFailingGameOpensWithItsMoves(t *testing.T) {
	h := newHandout(t, "bugs")
	OK(t, os.WriteFile(filepath.Join(h.dir, "main.go"), []byte(gameMain), 0o666))
	openAfter := func(t *testing.T, moves string) page {
		OK(t, os.WriteFile(filepath.Join(h.dir, "game_test.go"), fmt.Appendf(nil, gameTest, moves), 0o666))
		return h.openFailure(t, "TestGame")
	}
	t.Run("a key that fails", func(t *testing.T) {
		p := openAfter(t, `g.Press("x")`)
		p.atEntry(4, 5)
		p.has("0,4 3,0 3,1 4,0")
		p.shoot("failure-game")
		p.press("t")
		p.shows("#trouble", "oops")
		p.hides("#warning")
	})
	t.Run("a wrong picture some steps later", func(t *testing.T) {
		p := openAfter(t, `g.Expect(2, ".")`)
		p.atStep(3)
		p.press("s")
		p.has("0,4 3,0 3,1 3,2 3,3 4,0")
		p.hides("#warning")
	})
	t.Run("a change that is no move", func(t *testing.T) {
		p := openAfter(t, `g.Step(1); g.World().Remove(g.World().At(grid.At(0, 4))); g.Expect(1, ".")`)
		p.shows("#warning", "From step 3, this run differs")
	})
	t.Run("a stop that is no move", func(t *testing.T) {
		p := openAfter(t, `g.Scene.Keys["r"] = func() error { g.World().Stop("no"); return nil }; g.Press("r"); g.Expect(0, ".")`)
		p.press("s")
		p.shows("#warning", "From step 2, this run differs")
	})
}

// withSetUp gives the handout a program whose set-up runs some code.
func (h handout) withSetUp(t *testing.T, code string) {
	main := fmt.Sprintf(sceneMain, code, "", "view.WithSupervisor()") + "\ntype Bee = actor.Bug"
	OK(t, os.WriteFile(filepath.Join(h.dir, "main.go"), []byte(main), 0o666))
}

func TestEndlessRecursionInASetUpIsNamed(t *testing.T) {
	h := newHandout(t, "bugs")
	h.withSetUp(t, "var again func(); again = func() { again() }; again()")
	run := exec.Command("go", "run", ".")
	run.Dir, run.Env = h.dir, append(os.Environ(), "PATH="+filepath.Dir(run.Path))
	output, _ := run.CombinedOutput()
	Says(t, string(output), "overflowed its stack", "main.go:")
	Equal(t, "it is brief", strings.Count(string(output), "\n") < 15, true)
}

func TestCtrlCEndsASetUpThatHangs(t *testing.T) {
	h := newHandout(t, "bugs")
	h.withSetUp(t, `for println("waiting"); time.Now().Year() > 0; {}`)
	t.Run("in the set-up", h.interruptWhenWaiting)

	OK(t, os.WriteFile(filepath.Join(h.dir, "late.go"), []byte(lateCopy), 0o666))
	t.Run("before the copy has called the view", h.interruptWhenWaiting)
}

// lateCopy holds a program's supervised copy back until the supervisor has ended.
const lateCopy = `package main
import "os"
func init() {
	if parent := os.Getppid(); os.Getenv("` + hosting.FolderVar + `") != "" {
		for println("waiting"); os.Getppid() == parent; {}
	}
}`

// interruptWhenWaiting presses Ctrl-C once the program has printed "waiting", and checks that nothing is left.
func (h handout) interruptWhenWaiting(t *testing.T) {
	temp := t.TempDir()
	Run(t, h.dir, "go", "build", "-ldflags=-s -w", "-o", "bugs.exe")
	program := exec.Command(filepath.Join(h.dir, "bugs.exe"))
	program.Env = append(os.Environ(), "PATH=", "TMPDIR="+temp)
	lines := bufio.NewScanner(Must(program.StdoutPipe()))
	OK(t, program.Start())
	for lines.Scan() && lines.Text() != "waiting" {
	}
	Equal(t, "folders while it runs", len(Must(os.ReadDir(temp))), 1)
	OK(t, program.Process.Signal(os.Interrupt))
	Fails(t, program.Wait(), "interrupt")
	Equal(t, "its copy has ended too", eventually(func() bool { return len(Must(os.ReadDir(temp))) == 0 }), true)
}
