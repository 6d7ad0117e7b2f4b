package browser

import (
	"math"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/board"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

func TestPlaceEraseMoveTurnAndRecolour(t *testing.T) {
	p := show(t, walker)
	p.click(`[data-kind=Rock]`)
	p.drag(p.cell(2, 2), p.cell(2, 6))
	p.has("2,2 2,3 2,4 2,5 2,6 9,0")
	p.click("#erase-tool")
	p.clickCell(2, 4)
	p.click(`[data-kind=Walker]`)
	p.clickCell(5, 5)
	p.has("2,2 2,3 2,5 2,6 5,5 9,0")
	p.shows("#legend", "Walker\n2")

	p.click("#select-tool")
	p.clickCell(5, 5)
	p.drag(p.cell(5, 5), p.cell(2, 2))
	p.notified("occupied by Rock")
	p.drag(p.cell(5, 5), p.cell(0, 0))
	p.has("0,0 2,2 2,3 2,5 2,6 9,0")
	p.click("#turn-right")
	p.press("e")
	p.shows("#actor-direction", "90° east")
	p.run(`["input", "change"].forEach((type) => Object.assign($("#actor-color"), { value: "#ff8000" }).dispatchEvent(new Event(type)))`)
	p.holds("#actor-hex", "#ff8000")
	p.until(`pixel(0.6, 0.45) === "255,128,0"`)
}

func TestAFastStrokeLeavesNoGapsAndIsUndoneAtOnce(t *testing.T) {
	p := show(t, onBoard("Grid 40 40"))
	p.click(`[data-kind=Rock]`)
	path := []point{p.cell(0, 0)}
	for row := 0; row < 30; row += 2 { // out of the world at each end
		path = append(path, p.cell(row, 42), p.cell(row+1, 42), p.cell(row+1, -3), p.cell(row+2, -3))
	}
	p.drag(path...)
	p.shows("#legend", "Rock\n1,200")
	p.press("z")
	p.has("")
}

func TestAClickThatSlipsOnlySelects(t *testing.T) {
	p := show(t, walker)
	p.press("ssz")
	p.atEntry(1, 2)
	edge := p.cell(8, 0).plus(eval[float64](p, "stage.camera.size")/2-1, 0)
	for range 2 { // the second time it is already selected
		p.drag(edge, edge.plus(2, 0))
		p.shows("#actor-kind", "Walker")
	}
	p.press("s")
	p.has("7,0")
	p.atEntry(2, 2)
	p.hides("#undo")
}

func TestAFullWorldPansAndZoomsOnTheSelection(t *testing.T) {
	p := show(t, onBoard(strings.Repeat("##########\n", 10)))
	fitted := eval[float64](p, "stage.camera.size")
	p.clickCell(1, 8)
	before := p.cell(1, 8)
	p.press("++")
	p.until(`stage.camera.size === %v`, 2.25*fitted)
	after := p.cell(1, 8)
	Equal(t, "how far the selection moved", math.Round(math.Hypot(after.X-before.X, after.Y-before.Y)), 0)

	p.drag(p.cell(2, 6), p.cell(2, 6).plus(-40, 30))
	after = p.cell(1, 8)
	Equal(t, "the pan", point{math.Round(after.X - before.X), math.Round(after.Y - before.Y)}, point{-40, 30})
	p.holds("#actor-place", "1, 8")
	p.press("0s")
	p.until(`stage.camera.size === %v`, fitted)
	p.atEntry(1, 1)
	p.run(`stage.canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -100, clientX: 400, clientY: 300 }))`)
	p.until(`stage.camera.size > %v`, fitted)
}

func TestAnEmptyBoardOfAChosenSize(t *testing.T) {
	p := show(t, walker)
	p.click("#new-board")
	p.fill("#board-rows", "4")
	p.shoot("empty-board")
	p.fill("#board-cols", "7\r")
	p.until(`stage.frame.rows === 4 && stage.frame.cols === 7 && stage.frame.records.length === 0`)
	p.click(`[data-kind=Walker]`)
	p.clickCell(3, 6)
	p.has("3,6")
	p.click("#new-board")
	p.click("#own-world")
	p.has("9,0")
}

func TestDownloadAndReloadABoard(t *testing.T) {
	p := show(t, walker)
	p.click(`[data-kind=Bug]`)
	p.clickCell(4, 4)
	p.press("s")
	p.has("3,4 4,4 8,0")
	b, err := board.Load(p.download("#download-board", "board.txt"), board.KindOf[Walker](0))
	OK(t, err)
	const looks = `[...stage.frame.records].map((word, i) => [0, word, word, stage.frame.sprites[word >>> 16] + (word & 0xffff)][i % 4]).join()`
	want := eval[string](p, looks)
	p.open(serve(t, func(seed uint64) (view.Scene, error) { return view.Scene{World: Must(b.Setup(seed))}, nil }))
	Equal(t, "the reloaded board", eval[string](p, looks), want)
}
