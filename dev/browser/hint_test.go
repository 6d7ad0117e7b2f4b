package browser

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// askForHints starts and ends at the start of the Sokoban example.
func askForHints(p page) {
	p.click("#game-hint")
	p.shows("#hint", "You can win in 34 moves")
	p.until(`document.querySelectorAll("#pad .hinted").length === 1`)
	p.shoot("hint")
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowUp + kb.ArrowUp + kb.ArrowDown) // which pushes a crate to the top
	p.atStep(5)
	p.hides("#hint")
	p.click("#game-hint")
	p.shows("#hint", "can no longer be won. Undo 2 moves.")
	p.click("#hint-close")
	p.hides("#hint")
	p.click("#game-restart")
	p.atStep(0)
}

func TestAnExportedGameGivesHints(t *testing.T) {
	game := filepath.Join(t.TempDir(), "sokoban.html")
	Run(t, Root(t), "go", "run", "./cmd/gridworld", "export", "examples/sokoban", "-o", game)
	p := launch(t).phone().open("file://" + game)
	p.click("#game-hint")
	p.shows("#hint-close", "Cancel")
	p.click("#hint-close")
	p.hides("#hint")
	askForHints(p)
}

func TestTheViewAndARecordingShowASolution(t *testing.T) {
	program, recording := build(t, "./examples/sokoban"), filepath.Join(t.TempDir(), "solution.html")
	Run(t, "", program, "-solve", "-html", recording)
	for _, address := range []string{"file://" + recording, Start(t, program, "-solve", "-view", "-no-open")} {
		p := launch(t).open(address)
		p.atEntry(0, 34)
		p.press("]]] ")
		p.shows("#message", "Solved in 34 moves")
		p.shoot("solution")
	}
}
