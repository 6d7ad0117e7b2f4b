package browser

import (
	"errors"
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/stack"
	"github.com/gridworld/gridworld/view"
)

// chatty has two walkers that write a line in each turn. The first pauses in step 6.
var chatty = amend(onBoard("...\n...\n...\nw.w"), func(s *view.Scene) {
	s.World.AroundAct(func(a actor.Actor, act func() error) error {
		s.World.Logf("at %v <b>", a.Location())
		if s.World.Steps() == 5 && actor.ID(a) == 1 {
			s.World.Pause("the sixth step")
		}
		return act()
	})
})

func TestTheLogAndBreakpoints(t *testing.T) {
	p := show(t, chatty)
	p.hides("#log-panel")
	p.press("sss")
	p.until(`$("#log").children.length === 6`)
	p.shows("#log", "at (3, 0) <b>")
	p.click("#log button:nth-child(2)")
	p.atStep(1)
	p.shows("#actor-id", "#2")
	p.until(`$("#log").children.length === 3 && !$("#log").innerText.includes("#1")`)
	p.click("#log-everyone")
	p.until(`$("#log").children.length === 6`)

	p.press("]]] ")
	p.shows("#breakpoint", "the sixth step")
	p.shows("#actor-id", "#1")
	p.shows("#mid-step", "+")
	p.atStep(5)
	p.shoot("log")
	p.keyDown("g", false)
	p.press("12\r")
	p.atStep(12)
	p.until(`document.activeElement.id === "go-to"`) // so that Backspace deletes no actor
	p.hides("#breakpoint")
	p.fill("#go-to", "soon\r")
	p.notified("whole number")
	p.fill("#go-to", "2\r")
	p.atStep(2)

	p.open(fileURL(p.download("#download-page", "run.html")))
	p.fill("#go-to", "9\r")
	p.atStep(9)
}

func TestTheSelectionDoesNotJumpToANewActor(t *testing.T) {
	p := show(t, walker)
	place := func(row, col int) {
		p.click(`[data-kind=Rock]`)
		p.clickCell(row, col)
	}
	place(1, 1)
	p.has("1,1 9,0")
	p.click("#select-tool")
	p.clickCell(1, 1)
	p.shows("#actor-kind", "Rock")
	p.press("z")
	p.has("9,0")
	place(2, 2)
	p.has("2,2 9,0")
	p.until(`stage.marks.selected === 0`)

	p.click("#select-tool")
	p.clickCell(9, 0)
	p.click("#reset")
	p.has("9,0")
	p.shows("#actor-kind", "Walker")
	p.click("#new-board")
	p.click("#make-board")
	p.has("")
	place(3, 3)
	p.has("3,3")
	p.until(`stage.marks.selected === 0`)
}

// A Packrat has more than fits in the inspector.
type Packrat struct {
	Walker
	A, B, C, D, E, F, G, H int
	Home                   grid.Location
	path                   stack.Linked[grid.Location]
	seen                   map[string][]int
}

var packrat = amend(onBoard("Grid 10 10"), func(s *view.Scene) {
	rat := &Packrat{seen: map[string][]int{"nuts": {3, 4}}}
	for row := range 12 {
		rat.path.Push(grid.At(row, 7))
	}
	s.World.Add(rat, grid.At(9, 0))
})

func TestTheInspectorExpandsAndTakesNames(t *testing.T) {
	p := show(t, packrat)
	p.clickCell(9, 0)
	p.fill("#actor-hex", "red\r")
	p.holds("#actor-hex", "#ff0000")
	p.fill(`[aria-label=Home]`, "2 5\r")
	p.holds(`[aria-label=Home]`, "(2, 5)")
	p.click("#fields summary")
	p.shows("#fields details", "11\n(0, 7)")
	p.until(`$("#fields details").getBoundingClientRect().bottom <= $("#inspector-panel").getBoundingClientRect().bottom + 1`)
	p.press("s")
	p.atStep(1)
	p.shows("#fields details", "11\n(0, 7)")
	p.shoot("expanded")

	p.click(`[name=CanMove] button`)
	p.shows("#result", "true")
	p.inSight("#result")
	p.until(`$("#result").getBoundingClientRect().top >= $("[name=CanMove] button").getBoundingClientRect().bottom`)
}

func TestKeysGoWhereTheFocusIs(t *testing.T) {
	p := show(t, walker)
	const ring = `getComputedStyle($("#world")).outlineStyle`
	p.clickCell(9, 0)
	p.until(ring + ` === "none"`)
	p.press(kb.ArrowUp, chromedp.KeyModifiers(8))
	p.until(ring + ` === "solid"`)

	p.click(`[data-kind=Rock]`)
	p.press(kb.ArrowUp, chromedp.KeyModifiers(8))
	p.holds("[aria-label=Turns]", "0")
	p.run(`$("[aria-label=Turns]").focus()`)
	p.until(`stage.marks.cursor`)
	p.press("7\r" + kb.Escape + "\r")
	p.press(kb.Backspace)
	p.has("")
	p.atEntry(2, 2)
	Says(t, Page(t, "view/page/style.css"), "-webkit-user-select: none", "-webkit-user-select: all")
}

func TestOpeningThePanelLeavesTheTouchedCellInPlace(t *testing.T) {
	p := launch(t).phone().open(serve(t, onBoard("Grid 10 10\nWalker 2 3")))
	p.tap("#chart-tab")
	p.hides("#chart-panel")
	before := p.cell(2, 3)
	p.touch([]point{before})
	p.inSight("#actor-kind")
	Equal(t, "the cell", p.cell(2, 3), before)
	p.shoot("phone-held")
}

func TestAnUndoThatIsOutOfDateAndAFailedSetUpOfferNoButton(t *testing.T) {
	p := show(t, func(seed uint64) (view.Scene, error) {
		if seed == 13 {
			return view.Scene{}, errors.New("unlucky")
		}
		return walker(seed)
	})
	p.press("ssszz")
	p.atEntry(1, 3)
	p.click(`[data-kind=Rock]`)
	p.clickCell(1, 1)
	p.shows("#notice-undo", "Undo")
	p.fill("#seed", "2\r")
	p.atEntry(0, 0)
	p.until(`$("#notice-undo").hidden`)
	p.fill("#seed", "13\r")
	p.shows("#trouble", "unlucky")
	p.hides("#trouble-back")
}

func TestThePageWorksUnderAPathPrefix(t *testing.T) {
	address := Must(url.Parse(serve(t, walker)))
	p := launch(t).open(fmt.Sprintf("http://%s/user/ada/proxy/8080%s", address.Host, address.Path))
	p.press("s")
	p.has("8,0")
}
