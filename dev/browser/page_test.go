// Package browser drives the view in headless Chromium, and briefly in Firefox.
// A test waits for conditions and never for times, so a busy machine only slows it.
package browser

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

var (
	shots = flag.String("shots", "", "a folder to save screenshots in")
	delay = flag.Duration("delay", 0, "how long each request and reply is held back, to find a test that acts before the page is ready")
)

// delaying is a script that holds back what passes between a page and its program,
// by a number of milliseconds.
const delaying = `{
	const wait = () => new Promise((done) => setTimeout(done, %d)), { fetch } = window, { postMessage } = Worker.prototype;
	window.fetch = (...args) => wait().then(() => fetch(...args)).finally(wait);
	Worker.prototype.postMessage = function (...args) { wait().then(() => postMessage.apply(this, args)); };
}`

// stopChromium ends the one browser that all tests share, once it has started.
var stopChromium = func() {}

var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		return nil, fmt.Errorf("install Chromium, or set CHROMIUM to its path: %w", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, name := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(name, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	stopChromium = func() { closeTab(); stop() }
	return ctx, chromedp.Do(ctx)
})

func TestMain(m *testing.M) {
	m.Run()
	stopChromium()
}

// A page is a window of Chromium with storage of its own.
type page struct {
	t   testing.TB
	ctx context.Context
}

// launch opens a page in which any console error fails the test, unless it holds
// one of the expected phrases.
func launch(t testing.TB, expected ...string) page {
	browser, err := chromium()
	OK(t, err)
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 800))
	if *delay > 0 {
		Must(chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(delaying, delay.Milliseconds())}))
	}
	messages, watching := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watching)
		for m, err := range messages {
			wrong := m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleException
			for _, phrase := range expected {
				wrong = wrong && !strings.Contains(fmt.Sprint(m), phrase)
			}
			// Once the test is over, the program stops and the page loses it.
			if wrong && err == nil && t.Context().Err() == nil {
				t.Errorf("console error: %v", m)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-watching })
	return p
}

// phone makes the page narrow, and gives it a touch screen.
func (p page) phone() page {
	p.do(chromedp.EmulateViewport(390, 780, chromedp.EmulateTouch, chromedp.EmulateMobile))
	return p
}

type setup = func(seed uint64) (view.Scene, error)

func serve(t testing.TB, setup setup, options ...view.Option) string {
	return Serve(t, func(ctx context.Context, out io.Writer) error {
		return view.ServeScene(ctx, setup, append(options, view.WithOutput(out), view.WithoutBrowser())...)
	})
}

// show opens a scene in a new page.
func show(t testing.TB, setup setup, options ...view.Option) page {
	return launch(t).open(serve(t, setup, options...))
}

// helpers gives scripts the names stage, $, cells and pixel.
const helpers = `import(location.protocol === "file:" ? "page/main.js" : new URL("main.js", location.href)).then(({ stage }) => Object.assign(window, {
	stage,
	$: (selector) => document.querySelector(selector),
	cells: (records) => [...records].filter((_, i) => i % 4 === 1).map((c) => Math.floor(c / stage.frame.cols) + "," + c % stage.frame.cols).join(" "),
	pixel: (row, col) => String(stage.canvas.getContext("2d").getImageData(stage.camera.left(col), stage.camera.top(row), 1, 1).data.slice(0, 3)),
}))`

func (p page) open(url string) page {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
	p.run(helpers)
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

// eventually reports whether a condition comes to hold within a generous time.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(45 * time.Second); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// until waits for a condition in the page.
func (p page) until(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	if !eventually(func() bool { return eval[bool](p, "Boolean("+condition+")") }) {
		p.shoot("failed-" + filepath.Base(p.t.Name()))
		p.t.Fatalf("never true: %s\nThe page says: %q", condition, eval[string](p, `($("#notice-text")?.textContent ?? "") + document.body.innerText`))
	}
}

// shows waits until an element is visible and holds some text.
func (p page) shows(selector, text string) {
	p.t.Helper()
	p.until(`$(%q)?.checkVisibility() && $(%[1]q).innerText.includes(%q)`, selector, text)
}

// notified waits for a notice, which may have come and gone.
func (p page) notified(text string) {
	p.t.Helper()
	p.until(`$("#notice").textContent.includes(%q)`, text)
}

func (p page) hides(selector string) { p.t.Helper(); p.until(`!$(%q)?.checkVisibility()`, selector) }

// holds waits until an input has a value.
func (p page) holds(selector, value string) {
	p.t.Helper()
	p.until(`$(%q)?.value === %q`, selector, value)
}

// inSight waits until the whole of an element is in the window.
func (p page) inSight(selector string) {
	p.t.Helper()
	p.until(`((r) => r?.width && r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)($(%q)?.getBoundingClientRect())`, selector)
}

func (p page) atStep(n int) { p.t.Helper(); p.until(`stage.frame.step === %d`, n) }

// atEntry waits until the timeline is at a position, and has an end.
func (p page) atEntry(position, end int) {
	p.t.Helper()
	p.until(`stage.frame.position === %d && $("#timeline").max === "%d"`, position, end)
}

// has waits until the cells of the frame's actors, in row-major order, are those given.
func (p page) has(cells string) { p.t.Helper(); p.until(`cells(stage.frame.records) === %q`, cells) }

// download chooses from the download menu, and returns the path of the file.
func (p page) download(item, name string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	Must(chromedp.CallBrowser(p.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	}))
	p.click("#download")
	p.shoot("downloads")
	p.click(item)
	path := filepath.Join(dir, name)
	Equal(p.t, "downloaded", eventually(func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 }), true)
	return path
}

func (p page) shoot(name string) {
	if *shots != "" {
		p.run(settled)
		OK(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), Must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot())), 0o666))
	}
}
