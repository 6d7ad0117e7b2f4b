package browser

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

// record writes a run as one page, and returns its address.
func record(t *testing.T, setup setup, steps int, options ...view.Option) string {
	var html bytes.Buffer
	path := filepath.Join(t.TempDir(), "run.html")
	OK(t, view.WriteHTML(t.Context(), &html, Must(setup(1)), steps, options...), os.WriteFile(path, html.Bytes(), 0o666))
	return fileURL(path)
}

func TestARecordedPagePlaysAndFetchesNothing(t *testing.T) {
	p := launch(t).open(record(t, foggy, 100, view.WithTitle(markup)))
	p.until(looksFoggy, 0)
	p.click("#run")
	p.shows("#stopped", "far enough")
	p.atEntry(6, 6)
	p.press("zzzz")
	p.until(looksFoggy, 2)
	p.shows("#message", "Step 2\n"+markup)
	p.shows("#legend", "Debt\n-2.5")
	p.clickCell(7, 0)
	p.shows("#actor-kind", "Walker")
	p.shoot("recorded")
	p.press(kb.Delete + "+s")
	p.holds("#actor-place", "6, 0")
	p.hides("#tools")
	p.shows("#title", markup)
	p.until(`!window.hacked && performance.getEntriesByType("resource").length === 0`)
}

func TestADownloadedPageShowsWhatTheLivePageDid(t *testing.T) {
	p := show(t, onBoard("Stacking\nB..C.\n.*#..\nC..*B\n#####\n*..B."))
	const looks = `[...stage.frame.records].map((word, i) => i % 4 < 3 ? word : stage.frame.sprites[word >>> 16] + (word & 0xffff)).join()`
	want := []string{eval[string](p, looks)}
	for i, key := range "ssstt\rssss" {
		if key == '\r' {
			p.click(`[data-kind=Bug]`)
			p.clickCell(1, 2)
		} else {
			p.press(string(key))
		}
		p.atEntry(i+1, i+1)
		want = append(want, eval[string](p, looks))
	}

	p.open(fileURL(p.download("#download-page", "run.html")))
	p.press(kb.End)
	for position := len(want) - 1; position >= 0; position-- {
		p.atEntry(position, len(want)-1)
		Equal(t, "going back", eval[string](p, looks), want[position])
		p.press("z")
	}
	p.press(kb.End)
	p.until(`%s === %q`, looks, want[len(want)-1])
}

func TestARunThatIsTooLargeIsDownloadedAsFarAsFits(t *testing.T) {
	padding := strings.Repeat(" ", 1<<20)
	p := show(t, amend(walker, func(s *view.Scene) { s.Message = func() string { return padding } }))
	p.fill("#go-to", "100\r")
	p.atStep(100)
	path := p.download("#download-page", "run.html")
	p.shows("#notice", "the file ends at step 48")
	p.atStep(100)
	p.shoot("too-large")

	p.open(fileURL(path))
	p.press(kb.End)
	p.atEntry(48, 48)
}
