package browser

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// TestExport has subtests, so that they share the slow builds.
func TestExport(t *testing.T) {
	dir, troubled := t.TempDir(), filepath.Join(Root(t), "cmd/gridworld/testdata/troubled")
	gridworld, native := build(t, "./cmd/gridworld"), filepath.Join(dir, "troubled.exe")
	model, game := filepath.Join(dir, "model.html"), filepath.Join(dir, "snake.html")
	Run(t, troubled, "go", "build", "-ldflags=-s -w", "-o", native)
	Run(t, "", gridworld, "export", troubled, "-o", model, "--", "-critters", "8")
	Run(t, Root(t), gridworld, "export", "examples/snake", "-o", game)

	t.Run("the file is small and private", func(t *testing.T) { checkExportedFile(t, model) })
	t.Run("only an export is replaced", func(t *testing.T) {
		for _, args := range [][]string{
			{"export", troubled, "-o", native},
			{"export", troubled, "-o", filepath.Join(troubled, "main.go"), "--force"},
			{"run", "--html", model},
		} {
			out, _ := exec.Command(gridworld, args...).CombinedOutput()
			Equal(t, string(out), strings.Contains(string(out), "would be lost") || strings.Contains(string(out), "an output"), true)
		}
	})
	t.Run("a link gives the native history", func(t *testing.T) {
		p := launch(t).open(Start(t, native, "-view", "-no-open", "-seed", "7", "-critters", "20"))
		p.fill("#go-to", "500\r")
		p.atStep(500)
		want := eval[string](p, "stage.frame.message")
		p = launch(t).open("file://" + model + "?seed=7&utm_source=mail#critters=20")
		p.fill("#go-to", "500\r")
		p.shows("#message", want)
	})
	t.Run("it is the live view", func(t *testing.T) { useExportedModel(launch(t).open("file://" + model)) })
	t.Run("trouble", func(t *testing.T) { surviveTrouble(t, "file://"+model) })
	t.Run("a program that cannot start says why", func(t *testing.T) {
		p := launch(t)
		p.do(chromedp.Navigate("file://" + model + "#trouble=file"))
		p.run(helpers)
		p.shows("#trouble", "//go:embed")
		p.shoot("export-file")
	})
	t.Run("a wrong address gives the defaults and a note", func(t *testing.T) {
		for fragment, want := range map[string]string{"top": `no parameter "top"`, "critters=99": "from 0 to 50", "critters=20.": `"20."`, "seed=7.": `"7."`, "%zz": "%zz"} {
			p := launch(t).open("file://" + model + "#" + fragment)
			p.shows("#warning", want)
			p.holds("[data-param=Critters] [type=text]", "8")
			p.holds("#seed", "1")
			p.shoot("export-address")
		}
	})
	t.Run("wrong arguments are refused", func(t *testing.T) {
		page := filepath.Join(dir, "wrong.html")
		out, err := exec.Command(gridworld, "export", troubled, "-o", page, "--", "-critters", "99").CombinedOutput()
		Fails(t, err, "exit status 2")
		Says(t, string(out), "-critters 99", "from 0 to 50")
		_, err = os.Stat(page)
		Equal(t, "there is no page", os.IsNotExist(err), true)
	})
	t.Run("it fits the frame that the docs give", func(t *testing.T) { useInAFrame(t, dir) })
	t.Run("a game is played by touch", func(t *testing.T) { playSnakeByTouch(launch(t).phone().open("file://" + game)) })
	t.Run("Firefox", func(t *testing.T) {
		f := launchFirefox(t)
		f.call("WebDriver:Navigate", object{"url": "file://" + model + "#trouble=recurse&step=3"})
		f.eval(outside)
		f.until(`$("#message").innerText.includes("Fingerprint")`)
		f.press(" ")
		f.until(`$("#trouble").innerText.includes("Gremlin at (2, 3) overflowed its stack in step 3") && $("#step").innerText === "2"`)

		f.call("WebDriver:Navigate", object{"url": "file://" + game})
		f.eval(outside)
		f.until(`document.body.matches(".playing.running")`)
		const arrowLeft = "\ue012"
		f.press(arrowLeft)
		f.until(`$("#ending").checkVisibility() && !window.failure`)
		f.shoot("export-firefox")
	})
}

func checkExportedFile(t *testing.T, path string) {
	page := string(Must(os.ReadFile(path)))
	_, rest, _ := strings.Cut(page, `id="program">`)
	var program struct{ Wasm []byte }
	OK(t, json.NewDecoder(strings.NewReader(rest)).Decode(&program))
	all := page + string(Must(io.ReadAll(Must(gzip.NewReader(bytes.NewReader(program.Wasm))))))
	Equal(t, "under 7 MB", len(page) < 7e6, true)
	for _, unwanted := range []string{Root(t), filepath.Dir(path), strings.TrimSpace(Run(t, "", "go", "env", "GOROOT")) + "/", "gonum.org/v1/plot", "net/http."} {
		Equal(t, "has "+unwanted, strings.Contains(all, unwanted), false)
	}
}

func useExportedModel(p page) {
	p.holds("[data-param=Critters] [type=text]", "8")
	p.press("]]]]]] ")
	p.until(`stage.frame.step > 2000`) // and at full speed it still hears the page
	p.press(" ")
	p.until(`!document.body.matches(".running")`)
	p.fill("#go-to", "3\r")
	p.atStep(3)
	p.clickCell(2, 3)
	p.shows("#actor-kind", "Gremlin")
	p.shoot("export-model")
	p.click("#remove")
	p.until(`stage.frame.records.length === 4 * 8`)
	Says(p.t, string(Must(os.ReadFile(p.download("#download-board", "board.txt")))), "Critter")
	recorded := p.download("#download-page", "run.html")

	p.click("[data-param=Critters] [type=range]")
	p.until(`location.hash === "#seed=1&critters=25&trouble=&step=0"`)
	p.until(`performance.getEntriesByType("resource").every(({ name }) => /^(data|blob):/.test(name))`)
	p.open("file://"+recorded).atEntry(0, 4)
}

// useInAFrame serves a folder that has model.html, and shows that in a course page.
func useInAFrame(t *testing.T, dir string) {
	frame := regexp.MustCompile(`<iframe src.*`).Find(Must(os.ReadFile(filepath.Join(Root(t), "docs/sharing.md"))))
	course := `<!doctype html><link rel="icon" href="data:,">` + strings.Replace(string(frame), "flu.html", "model.html", 1)
	OK(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(course), 0o666))
	site := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer site.Close()
	for _, width := range []int64{1280, 700} {
		p := launch(t)
		p.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate(site.URL))
		p.run(`window.$ = (selector) => frames[0].document.querySelector(selector)`)
		p.shows("#message", "Fingerprint")
		p.until(`$("#world").clientHeight >= 300 && $("#run").getBoundingClientRect().bottom <= frames[0].innerHeight`)
		p.until(`$("#tabs").checkVisibility() === %t`, width <= 960) // which open the panels under the world
		p.shoot(fmt.Sprint("export-frame-", width))
	}
}

func surviveTrouble(t *testing.T, address string) {
	for trouble, title := range map[string]string{
		"loop":    "Gremlin at (2, 3) hung in step 300",
		"recurse": "Gremlin at (2, 3) overflowed its stack in step 300",
		"exit":    "Gremlin at (2, 3) exited with status 1 in step 300",
	} {
		p := launch(t).open(address + "#step=300&trouble=" + trouble)
		p.clickCell(2, 3)
		p.fill("#actor-hex", "orange\r")
		p.press("]]]]]] ")
		p.shows("#trouble-title", title)
		p.atEntry(300, 300)
		p.atStep(299)
		p.holds("#actor-hex", "#ffa500")
		p.shoot("export-" + trouble)
		if trouble == "exit" { // and the same in a key's hook
			p.press("z")
			p.hides("#trouble")
			p.press("kk")
			p.shows("#trouble-title", "Gremlin at (2, 3) exited with status 1 in your change after step 299")
			p.shows("#trouble-detail", "goodbye")
		}
	}

	p := launch(t).open(address + "#step=2&trouble=block")
	p.press("ss")
	p.shows("#trouble-title", "Gremlin at (2, 3) has not ended its turn in step 2")
	p.click("#trouble-back")
	p.notified("Stopped the code that hung")
	p.atStep(1)
	p.fill("[data-param=Trouble] [type=text]", "panic\r")
	p.until(`location.hash.includes("panic")`)
	p.clickCell(0, 0)
	p.press("ss")
	p.shows("#trouble-title", "Gremlin at (2, 3) panicked in step 2")
}
