package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAGameCanBePlayedByTouch(t *testing.T) {
	p := launch(t).phone().open(serve(t, game))
	p.inSight("#pad")
	p.tap(`#pad [value=ArrowUp]`)
	p.shows("#message", "Played: ArrowUp.")
	p.touch([]point{p.cell(2, 3)})
	p.shows("#message", "Played: ArrowUp (2, 3).")
	p.shoot("phone-game")
}

func TestFingersSelectMovePaintAndPinch(t *testing.T) {
	p := launch(t).phone().open(serve(t, walker))
	p.touch([]point{p.cell(9, 0)})
	p.inSight("#actor-kind")
	p.inSight("#world")
	p.touch([]point{p.cell(9, 0)}, []point{p.cell(8, 2)}, []point{p.cell(7, 3)})
	p.has("7,3")
	p.fill("#actor-place", "70, 3\r")
	p.inSight("#notice")
	p.holds("#actor-place", "7, 3")
	p.shoot("phone-inspector")

	p.tap("#tools-tab")
	p.tap(`[data-kind=Rock]`)
	p.until(`$("[data-kind=Rock]").checked`)
	p.touch([]point{p.cell(0, 0)}, []point{p.cell(0, 3)})
	p.has("0,0 0,1 0,2 0,3 7,3")
	p.shoot("phone-tools")

	// The first finger has begun a stroke by the time that the second lands.
	fitted, left, right := eval[float64](p, "stage.camera.size"), p.cell(5, 4), p.cell(5, 6)
	p.touch([]point{p.cell(3, 4)}, []point{left}, []point{left, right}, []point{p.cell(5, 3), p.cell(5, 7)})
	p.until(`Math.abs(stage.camera.size / %v - 2) < 0.05`, fitted)
	p.tap("#forward")
	p.has("0,0 0,1 0,2 0,3 6,3")
	p.atEntry(3, 3)

	p.do(chromedp.EmulateViewport(780, 390, chromedp.EmulateTouch, chromedp.EmulateMobile))
	p.tap("#zoom-fit")
	for _, part := range []string{"#world", "#run", "#tabs"} {
		p.inSight(part)
	}
	p.shoot("phone-landscape")
}
