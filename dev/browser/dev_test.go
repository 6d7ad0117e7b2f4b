package browser

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// newProject builds the command, and has it make the program bees in a folder.
func newProject(t *testing.T) (gridworld, dir string) {
	gridworld, parent := build(t, "./cmd/gridworld"), t.TempDir()
	Run(t, parent, gridworld, "new", "bees")
	return gridworld, filepath.Join(parent, "bees")
}

// serveDev runs gridworld dev on a folder, and returns its address.
func serveDev(t *testing.T, gridworld, dir string) string {
	address := Serve(t, func(ctx context.Context, out io.Writer) error {
		dev := exec.CommandContext(ctx, gridworld, "dev", filepath.Base(dir), "--no-open")
		dev.Dir, dev.Stdout, dev.Cancel = filepath.Dir(dir), out, func() error { return dev.Process.Signal(os.Interrupt) }
		if err := dev.Run(); ctx.Err() == nil {
			return err
		}
		return nil
	})
	Board(t, address) // which waits for the first build
	return address
}

func TestTheSameTabShowsEachSave(t *testing.T) {
	gridworld, dir := newProject(t)
	path := filepath.Join(dir, "bee.go")
	bee := string(Must(os.ReadFile(path)))
	inStep := func(step, code string) {
		OK(t, os.WriteFile(path, []byte(strings.Replace(bee, "\tahead :=", "if w.Steps()+1 == "+step+" { "+code+" }\nahead :=", 1)), 0o666))
	}
	p := launch(t, "503", "ERR_").open(serveDev(t, gridworld, dir))
	p.press("ss")
	p.run(`import("./selection.js").then(({ select }) => select(1))`)
	p.fill(`#actor-hex`, "orange\r")
	p.press("ssss++")
	p.atEntry(7, 7)
	zoom := eval[float64](p, "stage.camera.size")

	inStep("4", "b.Turn(grid.Left)")
	p.shows("#reload", "first behaves differently in step 4")
	p.atEntry(7, 7)
	p.holds("#actor-hex", "#ffa500")
	p.until(`stage.camera.size === %v`, zoom)
	p.shoot("dev-differs")
	p.click("#reload-go")
	p.atStep(4)

	inStep("4", "b.Fly()")
	p.shows("#problem", "bee.go:13:")
	p.press("s")
	p.atStep(5)
	p.shoot("dev-compile")

	inStep("3", "return b.Act(w)")
	p.shows("#trouble-title", "overflowed its stack in step 3")
	p.shows("#trouble-stack", "bee.go:13")
	p.atStep(2)
	p.hides("#problem")
	p.shoot("dev-overflow")

	inStep("0", "")
	p.atStep(5)
	p.hides("#trouble")
	p.shows("#actor-kind", "Bee")

	p.click("#reset")
	p.atEntry(0, 0)
	OK(t, os.WriteFile(filepath.Join(dir, "notes.md"), []byte("to do"), 0o666))
	p.shows("#reload", "The new code is running")
	p.click("#undo")
	p.atStep(5)
	p.holds("#actor-hex", "#ffa500")

	saveMain := func(setUp, message, options string) {
		OK(t, os.WriteFile(filepath.Join(dir, "main.go"), fmt.Appendf(nil, sceneMain, setUp, message, options), 0o666))
	}
	saveMain("", "one", "")
	p.shows("#message", "one")
	saveMain("", "two", "")
	p.shows("#reload", "shows another message")
	saveMain("", "two", "view.WithPlay(20)")
	p.until(`document.body.matches(".playing") && $("#speed-text").textContent === "20/s"`)
	saveMain("oops", "two", "")
	p.shows("#problem", "does not compile")
	saveMain("for range time.Tick(time.Hour) {}", "two", "")
	p.shows("#problem", "Its set-up is slow, or is in an endless loop")
	p.hides("#reload")
	saveMain("", "two", "")
	p.until(`!document.body.matches(".playing") && $("#speed-text").textContent === "5/s"`)
	p.hides("#problem")
}

// swarmMain is a main.go with a row of bees, and gaps for their number and a line before each turn.
const swarmMain = `package main
import ("context"; "github.com/gridworld/gridworld/actor"; "github.com/gridworld/gridworld/grid"; "github.com/gridworld/gridworld/view")
func main() {
	view.Serve(context.Background(), func(uint64) (*actor.World, error) {
		w, _ := actor.NewWorld(9, 9)
		for col := range %d { w.Add(new(Bee), grid.At(8, col)) }
		w.AroundAct(func(a actor.Actor, act func() error) error {
			if w.Steps()+1 == 3 && actor.ID(a) == 1 { %s }
			return act()
		})
		return w, nil
	})
}`

func TestASaveInTheMiddleOfAStep(t *testing.T) {
	gridworld, dir := newProject(t)
	save := func(bees int, inStep3 string) {
		OK(t, os.WriteFile(filepath.Join(dir, "main.go"), fmt.Appendf(nil, swarmMain, bees, inStep3), 0o666))
	}
	save(3, `w.Pause("look")`)
	p := launch(t, "503", "ERR_").open(serveDev(t, gridworld, dir))
	p.press("sss")
	p.shows("#breakpoint", "look")
	save(3, `a.SetDirection(grid.NorthEast)`)
	p.shows("#reload", "first behaves differently in step 3")
	p.atStep(2)
	p.shoot("dev-mid-step")

	p.click("#reset")
	p.atEntry(0, 0)
	p.press("sst")
	p.atEntry(3, 3)
	p.hides("#reload")
	save(3, "")
	p.shows("#reload", "first behaves differently in step 3")

	// The rock stays at step 4, however many turns step 3 comes to have.
	p.press("tts")
	p.atStep(4)
	p.click(`[data-kind=Rock]`)
	p.clickCell(0, 8)
	p.has("0,8 4,0 4,1 4,2")
	save(1, "")
	p.has("0,8 4,0")
	save(4, "")
	p.has("0,8 4,0 4,1 4,2 4,3")
	p.atStep(4)
	p.hides("#warning")
}

// sceneMain is a main.go for the bee, with gaps for a line of its set-up, its message and its options.
const sceneMain = `package main
import ("context"; "fmt"; "time"; "github.com/gridworld/gridworld/actor"; "github.com/gridworld/gridworld/grid"; "github.com/gridworld/gridworld/view")
var _ time.Time
func main() {
	fmt.Println(view.ServeScene(context.Background(), func(uint64) (view.Scene, error) {
		%s
		w, _ := actor.NewWorld(5, 5)
		return view.Scene{World: w, Message: func() string { return %q }}, w.Add(new(Bee), grid.At(2, 2))
	}, %s))
}`
