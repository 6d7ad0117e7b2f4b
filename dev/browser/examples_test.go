package browser

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/gridworld/gridworld/internal/testkit"
)

var shots = flag.String("shots", "", "a folder to save screenshots in")

func (p page) shoot(name string) {
	if *shots != "" {
		OK(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), Must(chromedp.Run(p.ctx, chromedp.FullScreenshot(100))), 0o666))
	}
}

// start runs a program of the checkout, and returns the address that it prints.
func start(t *testing.T, bin string, command ...string) string {
	return Serve(t, func(ctx context.Context, out io.Writer) error {
		cmd := exec.CommandContext(ctx, filepath.Join(bin, command[0]), command[1:]...)
		cmd.Stdout, cmd.Env = out, append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
		if err := cmd.Run(); ctx.Err() == nil {
			return fmt.Errorf("%v ended by itself: %v", command, err)
		}
		return nil
	})
}

func TestEveryExampleRunsAndRewinds(t *testing.T) {
	bin := t.TempDir()
	build := exec.Command("go", "build", "-o", bin, "./cmd/...", "./examples/...")
	build.Dir = Root(t)
	OK(t, build.Run())

	for name, c := range map[string]struct {
		command string
		steps   int
	}{
		"view": {"gridworld view", 3}, "geckos": {"geckos -view", 2}, "custom": {"custom -view", 5}, "chase": {"chase -view", 8},
		"theseus": {"theseus -view", 90}, "bugs": {"bugs -view spiral", 30}, "critters": {"critters -view", 9},
		"schelling": {"schelling -view -size large", 20}, "wolfsheep": {"wolfsheep -view", 30},
	} {
		t.Run(name, func(t *testing.T) {
			p := launch(t).open(start(t, bin, strings.Fields(c.command)...))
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
		p := launch(t).open(start(t, bin, "sokoban"))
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
