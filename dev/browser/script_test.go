package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// diver is a main.go. Its actor goes one call deeper at each step, and meets its trouble in step 4.
const diver = `package main

import ("errors"; "github.com/gridworld/gridworld/actor"; "github.com/gridworld/gridworld/grid"; "github.com/gridworld/gridworld/lab"; "github.com/gridworld/gridworld/view")

type Diver struct { actor.Base; trouble string }

func (d *Diver) Act(w *actor.World) error { return w.Script(d.run) }
func (d *Diver) run(w *actor.World) error { d.dive(w, 4); return nil } // line 8
func (d *Diver) dive(w *actor.World, depth int) {
	if depth == 1 { d.stumble(w) } // line 10
	w.EndTurn(nil)
	if depth > 0 { d.dive(w, depth-1) } // line 12
	w.EndTurn(nil)
}
func (d *Diver) stumble(w *actor.World) {
	if d.trouble == "error" { w.EndTurn(errors.New("no air")) } // line 16
	if d.trouble == "panic" { panic("a shark") }
	for d.trouble == "loop" {} // line 18
	if d.trouble == "recurse" { d.stumble(w) }
}

type Plan struct{ Trouble string }

func main() {
	lab.Main(Plan{}, func(p Plan, seed uint64) (view.Scene, error) {
		w, _ := actor.NewWorld(5, 5)
		return view.Scene{World: w}, w.Add(&Diver{trouble: p.Trouble}, grid.At(2, 2))
	})
}`

func TestAScriptShowsItsOwnLines(t *testing.T) {
	gridworld, dir := newProject(t)
	OK(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(diver), 0o666))
	exported := filepath.Join(t.TempDir(), "diver.html")
	Run(t, dir, gridworld, "export", ".", "-o", exported)

	for name, address := range map[string]string{"dev": serveDev(t, gridworld, dir), "export": fileURL(exported)} {
		t.Run(name, func(t *testing.T) {
			p := launch(t, "503", "ERR_").open(address)
			watchADive(p)
			for _, c := range []struct{ trouble, title, line string }{
				{"error", "Diver at (2, 2) failed in step 4", "main.go:16"},
				{"panic", "Diver at (2, 2) panicked in step 4", "main.go:17"},
				{"recurse", "overflowed its stack in step 4", "main.go:19"},
				{"loop", "in step 4", "main.go:18"},
			} {
				p.fill("[data-param=Trouble] [type=text]", c.trouble+"\r")
				p.shows("#flags", c.trouble)
				p.hides("#trouble")
				p.fill("#go-to", "4\r")
				p.shows("#trouble-title", c.title)
				if name == "export" && (c.trouble == "recurse" || c.trouble == "loop") { // the browser ends the program, and leaves no stack
					p.shows("#trouble-title", "Diver at (2, 2)")
				} else {
					p.shows("#trouble-stack", c.line)
					p.shows("#trouble-stack", "main.go:12")
					p.until(`!$("#trouble-stack").innerText.includes("script.go")`)
				}
				if name == "dev" && c.trouble == "loop" {
					p.until(`$("#trouble-stack").innerText.startsWith("(in a script")`)
				}
				p.shoot("script-" + name + "-" + c.trouble)
			}
		})
	}
}

func watchADive(p page) {
	listed := func(calls ...string) {
		p.t.Helper()
		p.until(`$("#script").checkVisibility() && $("#script").innerText.replace(/\s+/g, " ") === %q`, strings.Join(calls, " "))
	}
	p.clickCell(2, 2)
	p.shows("#actor-kind", "Diver")
	p.hides("#script")
	p.shows("[name=Act]", "Act")
	p.press("ssss")
	listed("Script, 5 calls deep", "Diver.dive main.go:11", "Diver.dive ×3 main.go:12", "Diver.run main.go:8")
	p.hides("[name=Act]")
	p.shoot("script-" + filepath.Base(p.t.Name()))
	p.phone().inSight("#script li:last-child")
	p.shoot("script-phone")
	p.do(chromedp.EmulateViewport(1280, 800))
	p.press("zzz")
	listed("Script, 2 calls deep", "Diver.dive main.go:11", "Diver.run main.go:8")
	p.fill("#go-to", "9\r")
	listed("Script, 3 calls deep", "Diver.dive main.go:13", "Diver.dive main.go:12", "Diver.run main.go:8")
	p.fill("#go-to", "11\r")
	listed("Not in a script")
}
