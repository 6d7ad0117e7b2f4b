package browser

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

// build compiles one of our programs, and returns the path of its executable.
func build(t *testing.T, program string) string {
	bin := t.TempDir()
	Run(t, Root(t), "go", "build", "-ldflags", "-s -w", "-o", bin, program)
	return filepath.Join(bin, filepath.Base(program))
}

func TestEveryExampleRunsAndRewinds(t *testing.T) {
	programs := []string{"./cmd/gridworld"}
	for _, dir := range Must(os.ReadDir(filepath.Join(Root(t), "examples"))) {
		if !slices.Contains([]string{"internal", "quirks", "sorted", "stacks"}, dir.Name()) { // which have no view
			programs = append(programs, "./examples/"+dir.Name())
		}
	}
	arguments := map[string][]string{"gridworld": {"view"}, "bugs": {"-view", "spiral", "-no-open"}, "schelling": {"-view", "-size", "large"}}
	plays := map[string]func(page){"gridworld": playGeckos, "sokoban": playSokoban, "dungeon": playDungeon, "snake": playSnake}
	for _, program := range programs {
		name := filepath.Base(program)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			executable := build(t, program)
			args, ok := arguments[name]
			if !ok {
				args = []string{"-view"}
			}
			p := launch(t).open(Start(t, executable, args...))
			if play, ok := plays[name]; ok {
				play(p)
			} else {
				runAndRewind(p)
				checkFlags(p, executable)
			}
			if name != "gridworld" {
				p.until(`$("#about").textContent && $("#maps :is(i, canvas)")`)
			}
			p.until(`$("#warning").hidden && $("#trouble").hidden`)
			p.shoot(name)
			p.click("#theme")
			p.do(chromedp.EmulateViewport(380, 760))
			p.until(`stage.canvas.width <= 380 && document.documentElement.scrollWidth <= 380`)
			p.shoot(name + "-narrow")
		})
	}
}

func TestTheRecursiveTheseusRunsAndRewinds(t *testing.T) {
	t.Parallel()
	theseus := build(t, "./examples/theseus")
	p := launch(t).open(Start(t, theseus, "-recursive"))
	p.shows("#about", "recursion")
	runAndRewind(p)
	p.until(`$("#warning").hidden && $("#trouble").hidden`)
	p.shoot("theseus-recursive")
}

func TestASecondTheseusKeepsToTheMaze(t *testing.T) {
	t.Parallel()
	theseus := build(t, "./examples/theseus")
	m := Must(maze.Carve(11, 17, 1, 0))
	_, goal := m.Ends()
	for _, c := range []struct{ flag, kind string }{{"-view", "Theseus"}, {"-recursive", "RecursiveTheseus"}} {
		p := launch(t).open(Start(t, theseus, c.flag))
		p.press("sss")
		p.atStep(3)
		p.click("[data-kind=" + c.kind + "]")
		p.clickCell(10, 0)
		p.shows("#legend", c.kind+"\n2")
		p.click("#select-tool")
		p.clickCell(10, 0)
		search := Must(m.Explore(grid.At(10, 0), goal, nil))
		for range 20 {
			search.Step()
			want, _ := search.Location()
			p.press("s")
			p.holds("#actor-place", fmt.Sprintf("%d, %d", want.Row, want.Col))
		}
		p.shoot("second-" + c.kind)
	}
}

func runAndRewind(p page) {
	p.press("]]] ")
	p.until(`stage.frame.step >= 30 || stage.frame.stopped !== null`)
	p.run(`$("#timeline").focus()`)
	p.press(kb.ArrowLeft)
	p.until(`!document.body.matches(".running") && stage.frame.position === $("#timeline").valueAsNumber && stage.frame.position < $("#timeline").max`)
}

// checkFlags runs a model with the flags that its page offers, and compares the numbers.
func checkFlags(p page, program string) {
	if eval[string](p, `stage.frame.flags ?? ""`) == "" {
		return
	}
	p.inSight("#flags")
	flags := eval[string](p, `$("#flags").textContent`)
	command := append([]string{program, "-last-only", "-csv", "-"}, strings.Fields(flags)...)
	rows := Must(csv.NewReader(strings.NewReader(Run(p.t, "", command...))).ReadAll())
	printed := map[string]float64{}
	for _, row := range rows[1:] {
		printed[row[len(row)-2]] = Must(strconv.ParseFloat(row[len(row)-1], 64))
	}
	Equal(p.t, "the values from "+flags, printed, eval[map[string]float64](p, `stage.frame.chart.at(-1).values`))
}

// playGeckos stops in the middle of a search, as docs/images/view.png shows it.
func playGeckos(p page) {
	p.press("t")
	p.shows("#played", "PsychicGecko")
	p.run(`import("./selection.js").then(({ select }) => select(stage.frame.turn.actor))`)
	p.shows("#actor-kind", "PsychicGecko")
	p.drag(p.at("#changes", 0.45))
	p.shows("#change", " of ")
}

func playSokoban(p page) {
	arrows := strings.NewReplacer("u", kb.ArrowUp, "d", kb.ArrowDown, "l", kb.ArrowLeft, "r", kb.ArrowRight)
	askForHints(p)
	p.press(arrows.Replace("lluurrdurrllllddrrrrurullllrddlluu"))
	p.shows("main", "Solved in 34 moves")
	p.press("z")
	p.shows("#message", "Push the crates")
	p.press(kb.ArrowLeft + kb.ArrowLeft + "z") // two bumps into a wall, which cost no undo
	p.atStep(32)
	p.press(kb.ArrowUp)
	p.click("#pad [value=ArrowUp]")
	p.shows("main", "Solved in 34 moves")
}

func playDungeon(p page) {
	const fog = `stage.frame.over.image.data.join()`
	before := eval[string](p, fog)
	p.press(kb.ArrowRight + kb.ArrowDown + kb.ArrowRight + kb.ArrowDown)
	p.until(`%s !== %q`, fog, before)
	p.click("#debug")
	p.press(kb.Home)
	p.until(`%s === %q`, fog, before)
}
