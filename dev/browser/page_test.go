// Package browser drives the view in headless Chromium.
package browser

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

// A page is a tab of headless Chromium. Any console error fails the test.
type page struct {
	t   testing.TB
	ctx context.Context
}

func launch(t testing.TB) page {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("install Chromium, or set CHROMIUM to its path: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, name := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(name, true))
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	return page{t, ctx}.newTab()
}

func (p page) newTab() page {
	ctx, cancel := chromedp.NewContext(p.ctx)
	p.t.Cleanup(cancel)
	tab := page{p.t, ctx}
	tab.do(chromedp.EmulateViewport(1280, 800))
	messages := chromedp.Console(ctx)
	watching := make(chan struct{})
	go func() {
		defer close(watching)
		for m, err := range messages {
			// Once the test is over, the program stops and the page loses it.
			if err == nil && p.t.Context().Err() == nil && (m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleException) {
				p.t.Errorf("console error: %v", m)
			}
		}
	}()
	p.t.Cleanup(func() { cancel(); <-watching })
	return tab
}

func serve(t testing.TB, setup func(uint64) (view.Scene, error), options ...view.Option) string {
	return Serve(t, func(ctx context.Context, out io.Writer) error {
		return view.ServeScene(ctx, setup, append(options, view.WithOutput(out), view.WithoutBrowser())...)
	})
}

func (p page) open(url string) page {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
	p.run(`import("./main.js").then((main) => { window.stage = main.stage; window.$ = (s) => document.querySelector(s) })`)
	p.until(`stage.frame`)
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	OK(p.t, chromedp.Do(p.ctx, steps...))
}

func eval[T any](p page, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	OK(p.t, err)
	return value
}

func (p page) run(script string) {
	p.t.Helper()
	eval[bool](p, "Promise.resolve("+script+").then(() => true)")
}

// until waits for a condition in the page.
func (p page) until(condition string) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !eval[bool](p, "Boolean("+condition+")"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\nThe page says: %s", condition, eval[string](p, "document.body.innerText"))
		}
	}
}

// shows waits until an element is visible and holds some text.
func (p page) shows(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`$(%q).checkVisibility() && $(%[1]q).innerText.includes(%q)`, selector, text))
}

func (p page) atStep(n int) { p.t.Helper(); p.until(fmt.Sprintf(`$("#step").textContent === "%d"`, n)) }

// at returns a point across the middle of an element, from 0 at its left to 1.
func (p page) at(selector string, across float64) (x, y float64) {
	xy := eval[[2]float64](p, fmt.Sprintf(`{ const r = $(%q).getBoundingClientRect(); [r.x + %v * r.width, r.y + r.height / 2] }`, selector, across))
	return xy[0], xy[1]
}

func (p page) click(selector string) { p.t.Helper(); p.do(chromedp.MouseClickXY(p.at(selector, 0.5))) }

func (p page) press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, options...))
}

// cell returns the middle of a cell on the screen.
func (p page) cell(row, col int) (x, y float64) {
	xy := eval[[2]float64](p, fmt.Sprintf(`{ const r = stage.canvas.getBoundingClientRect(); [r.x + stage.camera.left(%d.5), r.y + stage.camera.top(%d.5)] }`, col, row))
	return xy[0], xy[1]
}

func (p page) clickCell(row, col int) { p.t.Helper(); p.do(chromedp.MouseClickXY(p.cell(row, col))) }

func (p page) dragCells(row, col, toRow, toCol int) {
	x, y := p.cell(row, col)
	toX, toY := p.cell(toRow, toCol)
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 3))
}

// has waits until the cells of the frame's actors, in row-major order, are those given.
func (p page) has(cells string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`[...stage.frame.records].filter((_, i) => i %% 4 === 1).map((c) => Math.floor(c / stage.frame.cols) + "," + c %% stage.frame.cols).join(" ") === %q`, cells))
}
