package browser

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

// A Walker goes ahead, and turns right when it cannot.
type Walker struct {
	actor.Base
	Name  string
	Turns int
	fatal int // the turn at which it panics
}

const markup = `<script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">`

func (a *Walker) Act(w *actor.World) error {
	if a.Turns++; a.Turns == a.fatal {
		panic(markup)
	}
	if ahead := a.Location().Adjacent(a.Direction()); w.IsEmpty(ahead) {
		return w.Move(a, ahead)
	}
	a.Turn(grid.Right)
	return nil
}

func walker(fatal int) func(uint64) (view.Scene, error) {
	return func(seed uint64) (view.Scene, error) {
		w := Must(actor.NewWorld(10, 10, actor.WithSeed(seed)))
		return view.Scene{World: w, Message: func() string { return markup }}, w.Add(&Walker{Name: markup, fatal: fatal}, grid.At(9, 0))
	}
}

func TestStepRunPauseAndReset(t *testing.T) {
	p := launch(t).open(serve(t, walker(0), view.WithSeed(7)))
	p.click("#forward")
	p.has("8,0")
	p.press(kb.ArrowRight)
	p.atStep(2)
	p.press("]]]")
	p.shows("#speed-text", "60/s")
	p.press(" ")
	p.until(`stage.frame.step > 20`)
	p.shows("#run", "Pause")
	p.click("#run")
	p.shows("#run", "Run")
	p.click("#reset")
	p.atStep(0)
	p.until(`$("#seed").value === "7" && $("#timeline").max === "0"`)
	p.run(`$("#seed").select()`)
	p.press("42\r")
	p.until(`stage.frame.seed === "42"`)
}

func TestPlaceEraseMoveTurnAndRecolour(t *testing.T) {
	p := launch(t).open(serve(t, walker(0)))
	p.click(`[data-kind=Rock]`)
	p.dragCells(2, 2, 2, 6)
	p.has("2,2 2,3 2,4 2,5 2,6 9,0")
	p.click(`[value=erase]`)
	p.clickCell(2, 4)
	p.click(`[data-kind=Walker]`)
	p.clickCell(5, 5)
	p.has("2,2 2,3 2,5 2,6 5,5 9,0")
	p.shows("#legend", "Walker\n2")

	p.click(`[value=select]`)
	p.dragCells(5, 5, 2, 2)
	p.shows("#notice", "occupied by Rock")
	p.dragCells(5, 5, 0, 0)
	p.has("0,0 2,2 2,3 2,5 2,6 9,0")
	p.click("#turn-right")
	p.press("e")
	p.shows("#actor-direction", "90° east")
	p.run(`Object.assign($("#actor-color"), { value: "#ff8000" }).dispatchEvent(new Event("change"))`)
	p.shows("#actor-hex", "#ff8000")
	p.until(`String(stage.canvas.getContext("2d").getImageData(stage.camera.left(0.45), stage.camera.top(0.6), 1, 1).data) === "255,128,0,255"`)
}

func TestTheKeyboardAloneCanEdit(t *testing.T) {
	p := launch(t).open(serve(t, walker(0)))
	Equal(t, "controls with no name", eval[[]string](p,
		`[...document.querySelectorAll("button, input")].filter((c) => !c.ariaLabel && !c.textContent.trim() && !c.labels[0]?.textContent.trim()).map((c) => c.id)`), []string{})
	p.press("?")
	p.shows("#shortcuts", "Run or pause")
	p.shoot("help")
	p.press(kb.Escape)
	p.until(`!$("#shortcuts").checkVisibility()`)
	p.run(`$("[value=select]").focus()`)
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	p.until(`$("[data-kind=Rock]").checked`)
	p.press(kb.ArrowDown+kb.ArrowDown+kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift))
	p.press("\r")
	p.has("1,1 9,0")
}

func TestInspectingFollowsTheActorAndShowsMarkupAsText(t *testing.T) {
	p := launch(t).open(serve(t, walker(0), view.WithTitle(markup)))
	p.clickCell(9, 0)
	p.shows("#actor-kind", "Walker")
	p.press("sss")
	p.shows("#fields", "Turns\n3")
	p.until(`$("#actor-row").value === "6"`)
	for _, selector := range []string{"#fields", "#message", "#title"} {
		p.shows(selector, markup)
	}
	p.until(`!window.hacked && document.querySelectorAll("script, img").length === 2`)
}

func TestRewindAndBranch(t *testing.T) {
	p := launch(t).open(serve(t, walker(0)))
	p.press("ssssssss")
	p.atStep(8)
	p.click("#back")
	p.has("2,0")
	x, y := p.at("#timeline", 7.0/8)
	toX, _ := p.at("#timeline", 2.2/8)
	p.do(chromedp.DragAndDropXY(x, y, toX, y, 8))
	p.atStep(2)
	p.until(`$("#timeline").max === "8"`)

	p.click(`[data-kind=Rock]`)
	p.clickCell(6, 0)
	p.until(`$("#timeline").max === "3"`)
	p.press("sss")
	p.has("6,0 7,2")
	p.press(kb.Home)
	p.has("9,0")
	p.press(kb.End)
	p.has("6,0 7,2")
	p.until(`$("#warning").hidden`)
}

func TestDownloadAndReloadABoard(t *testing.T) {
	p, dir := launch(t).open(serve(t, walker(0))), t.TempDir()
	Must(chromedp.CallBrowser(p.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}))
	p.click(`[data-kind=Bug]`)
	p.clickCell(4, 4)
	p.press("s")
	p.has("3,4 4,4 8,0")
	p.click("#download")
	path := filepath.Join(dir, "board.txt")
	b, err := board.Load(path, board.KindOf[Walker](0))
	for deadline := time.Now().Add(30 * time.Second); err != nil && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		b, err = board.Load(path, board.KindOf[Walker](0))
	}
	OK(t, err)
	looks := `String(stage.frame.sprites) + stage.frame.records.filter((_, i) => i % 4)`
	want := eval[string](p, looks)
	p.open(serve(t, func(seed uint64) (view.Scene, error) { return view.Scene{World: Must(b.Setup(seed))}, nil }))
	Equal(t, "the reloaded board", eval[string](p, looks), want)
}

func TestAPanicPausesAndCanBeUndone(t *testing.T) {
	p := launch(t).open(serve(t, walker(3)))
	p.click("#run")
	p.shows("#trouble-title", "Walker at (7, 0) panicked in step 3")
	p.shows("#trouble-detail", markup)
	p.shows("#trouble-stack", "(*Walker).Act")
	p.shows("#run", "Run")
	p.shows("#actor-kind", "Walker")
	p.shoot("panic")
	p.click("#trouble-back")
	p.atStep(2)
	p.until(`$("#trouble").hidden && !window.hacked`)
}

func TestThePageTellsOfAHangAndOfAReplayThatDiffers(t *testing.T) {
	var builds atomic.Int32
	p := launch(t).open(serve(t, func(seed uint64) (view.Scene, error) {
		s, err := walker(0)(seed)
		twist := grid.Direction(builds.Add(1))
		s.World.AroundAct(func(a actor.Actor, act func() error) error {
			switch s.World.Steps() + 1 {
			case 2:
				a.SetDirection(twist)
			case 4:
				<-t.Context().Done()
			}
			return act()
		})
		return s, err
	}))
	p.press("ssss")
	p.shows("#trouble-title", "Step 4 has not ended")
	p.click("#trouble-back")
	p.shows("#warning", "starting at step 2")
	p.atStep(3)
	p.shoot("warning")
	p.click("#warning-close")
	p.until(`$("#trouble").hidden && $("#warning").hidden`)
}

func TestALongReplayShowsProgressAndCanBeCancelled(t *testing.T) {
	var slow atomic.Bool
	p := launch(t).open(serve(t, func(seed uint64) (view.Scene, error) {
		s, err := walker(0)(seed)
		s.World.AfterStep(func(*actor.World) error {
			if slow.Load() {
				time.Sleep(500 * time.Millisecond)
			}
			return nil
		})
		return s, err
	}))
	p.press(strings.Repeat("s", 60))
	p.atStep(60)
	slow.Store(true)
	p.click("#back")
	p.until(`$("#replay").checkVisibility() && $("#replay-progress").value > 0.05`)
	p.shoot("replay")
	p.click("#cancel")
	p.until(`$("#replay").hidden`)
	slow.Store(false)
	p.press("s")
	p.atStep(61)
}

func TestTwoTabsAndAReloadShareOneWorld(t *testing.T) {
	url := serve(t, walker(0))
	first := launch(t).open(url)
	first.press("ss")
	second := first.newTab().open(url)
	second.atStep(2)
	second.press("s")
	second.open(url).has("6,0")
}

func TestZoomAndPan(t *testing.T) {
	p := launch(t).open(serve(t, walker(0)))
	fitted := eval[float64](p, "stage.camera.size")
	p.click("#zoom-in")
	p.until(fmt.Sprint("stage.camera.size === ", 1.5*fitted))
	before, _ := p.cell(5, 5)
	p.dragCells(5, 5, 5, 7)
	after, _ := p.cell(5, 5)
	Equal(t, "cells panned", math.Round((after-before)/(1.5*fitted)), 2)
	p.press("0")
	p.until(fmt.Sprint("stage.camera.size === ", fitted))
	p.run(`stage.canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -100, clientX: 400, clientY: 300 }))`)
	p.until(fmt.Sprint("stage.camera.size > ", fitted))
}

// BenchmarkLargeWorld runs 100,000 walkers on 1000×1000 as fast as it can. It
// reports the rate of steps with the page open and with no page, the frames
// drawn, and the time from a click on Pause until the page shows the last frame.
func BenchmarkLargeWorld(b *testing.B) {
	var steps atomic.Int64
	url := serve(b, func(seed uint64) (view.Scene, error) {
		w := Must(actor.NewWorld(1000, 1000, actor.WithSeed(seed)))
		w.AfterStep(func(*actor.World) error { steps.Add(1); return nil })
		return view.Scene{World: w}, w.Scatter(100_000, func() actor.Actor {
			a := new(Walker)
			a.SetDirection(w.RandomDirection())
			return a
		})
	})
	rate := func() float64 {
		before := steps.Load()
		time.Sleep(2 * time.Second)
		return float64(steps.Load()-before) / 2
	}
	p := launch(b).open(url)
	p.press("]]]]]]")
	var watched, unwatched, frames, pauses []float64
	for b.Loop() {
		p.click("#run")
		p.shows("#run", "Pause")
		p.shows("#speed-text", "max")
		p.do(chromedp.Navigate("about:blank"))
		unwatched = append(unwatched, rate())
		p.open(url).run(`(window.drawn = 0, stage.draw = function () { drawn++; this.constructor.prototype.draw.call(this) })`)
		watched, frames = append(watched, rate()), append(frames, eval[float64](p, "drawn")/2)

		x, y := p.at("#run", 0.5)
		start := time.Now()
		p.do(chromedp.MouseClickXY(x, y))
		for !eval[bool](p, fmt.Sprint(`$("#run-label").textContent === "Run" && stage.frame.step === `, steps.Load())) {
		}
		pauses = append(pauses, time.Since(start).Seconds()*1000)
	}
	p.shoot("large")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(Median(watched), "steps/s")
	b.ReportMetric(Median(unwatched), "steps/s-with-no-page")
	b.ReportMetric(Median(frames), "frames/s")
	b.ReportMetric(Median(pauses), "ms-to-pause")
	b.ReportMetric(slices.Max(pauses), "ms-at-worst")
}
