package browser

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestEveryExampleRunsAndRewinds(t *testing.T) {
	bin := t.TempDir()
	Run(t, Root(t), "go", "build", "-o", bin, "./cmd/...", "./examples/...")
	open := func(t *testing.T, command string) page {
		words := strings.Fields(command)
		return launch(t).open(Start(t, filepath.Join(bin, words[0]), words[1:]...))
	}

	for name, c := range map[string]struct {
		command string
		steps   int
	}{
		"view": {"gridworld view", 3}, "geckos": {"geckos -view", 2}, "custom": {"custom -view", 5}, "chase": {"chase -view", 8},
		"theseus": {"theseus -view", 90}, "bugs": {"bugs -view spiral", 30}, "critters": {"critters -view", 9},
		"schelling": {"schelling -view -size large", 20}, "wolfsheep": {"wolfsheep -view", 30},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, c.command)
			p.press(strings.Repeat("s", c.steps+1))
			p.atStep(c.steps + 1)
			p.press("z")
			p.atStep(c.steps)
			p.until(`$("#warning").hidden && $("#trouble").hidden`)
			if name == "view" {
				p.clickCell(1, 3)
				p.shows("#actor-kind", "PsychicGecko")
			}
			p.shoot(name)
			p.click("#theme")
			p.shoot(name + "-dark")
			p.do(chromedp.EmulateViewport(380, 760))
			p.until(`stage.canvas.width <= 380 && document.documentElement.scrollWidth <= 380`)
			p.shoot(name + "-narrow")
		})
	}

	t.Run("sokoban", func(t *testing.T) {
		p := open(t, "sokoban")
		arrows := strings.NewReplacer("u", kb.ArrowUp, "d", kb.ArrowDown, "l", kb.ArrowLeft, "r", kb.ArrowRight)
		p.press(arrows.Replace("lluurrdurrllllddrrrrurullllrddlluu"))
		p.shows("#message", "Solved in 34 moves")
		p.press("z")
		p.shows("#message", "Push the crates")
		p.shoot("sokoban")
		p.press(kb.ArrowUp)
		p.shows("#message", "Solved in 34 moves")
	})
}
