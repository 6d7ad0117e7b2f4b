package browser

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

func TestTheKeyboardAloneCanEdit(t *testing.T) {
	p := show(t, walker)
	p.run(`$("#select-tool").focus()`)
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	p.until(`$("[data-kind=Rock]").checked`)
	shift := chromedp.KeyModifiers(chromedp.ModifierShift)
	p.press(kb.ArrowDown+kb.ArrowDown+kb.ArrowRight, shift)
	p.press("\r")
	p.has("1,1 9,0")

	p.run(`$("[data-kind=Rock]").focus()`)
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	p.press(kb.ArrowDown+kb.ArrowUp, shift)
	p.press("\r")
	p.shows("#actor-kind", "Rock")
	Equal(t, "controls with no name", eval[[]string](p,
		`[...document.querySelectorAll("button, input")].filter((c) => !c.ariaLabel && !c.textContent.trim() && !c.labels[0]?.textContent.trim()).map((c) => c.id)`), []string{})
	p.press(kb.Delete)
	p.has("9,0")
}

func TestAHeldKeyQueuesNothing(t *testing.T) {
	var begun atomic.Bool
	release := make(chan struct{})
	p := show(t, beforeAct(func(int, actor.Actor) { begun.Store(true); <-release }))
	p.keyDown("ArrowRight", false)
	Equal(t, "the step has begun", eventually(begun.Load), true)
	for range 20 {
		p.keyDown("ArrowRight", true)
	}
	p.press("]") // which is sent after them
	p.shows("#speed-text", "10/s")
	close(release)
	p.atStep(1)
	p.click(`[data-kind=Rock]`)
	p.clickCell(0, 5)
	p.has("0,5 8,0")
	p.atEntry(2, 2)
}

func TestResetIsHardToHitAndCanBeUndone(t *testing.T) {
	p := show(t, walker)
	p.press("ssr")
	p.notified("Shift and R")
	p.keyDown("R", false) // with Caps Lock
	p.press("?")
	p.shows("#shortcuts", "Run or pause")
	p.shoot("help")
	p.press("Rs" + kb.Escape)
	p.hides("#shortcuts")
	p.press("s")
	p.atEntry(3, 3)

	for _, undo := range []string{"u", "z"} {
		p.press("R")
		p.atEntry(0, 0)
		p.shows("#undo", "Undo Reset")
		p.press(undo)
		p.atEntry(3, 3)
	}
}

func TestTheSpeedControlKeepsItsKeys(t *testing.T) {
	p := show(t, walker)
	p.click("#speed")
	p.shows("#speed-text", "20/s")
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	p.shows("#speed-text", "60/s")
	p.click("#forward")
	p.atEntry(1, 1)
}

// game writes down the keys and clicks that it is given.
var game = amend(walker, func(s *view.Scene) {
	played := "Played:"
	s.Message = func() string { return played + "." }
	s.Click = func(loc grid.Location) error { played += fmt.Sprint(" ", loc); return nil }
	s.Keys = map[string]func() error{}
	for _, key := range []string{"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "r", "w", "W", " "} {
		s.Keys[key] = func() error { played += " " + key; return s.World.Step() }
	}
})

func TestAGameGetsItsKeysWithCapsLockOn(t *testing.T) {
	p := show(t, game)
	p.keyDown("R", false)
	p.keyDown("W", false)
	p.press("W" + kb.ArrowLeft)
	p.shows("#message", "Played: r w W ArrowLeft.")
	p.press("?")
	p.until(`[...$("#game-keys").children].map((key) => key.innerText).join(" ") === "← ↑ ↓ → Space W r w"`)
	p.shoot("help-game")
}
