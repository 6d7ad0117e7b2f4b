// Package progress shows a bar on standard error, if that is a terminal.
package progress

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/gridworld/gridworld/internal/term"
)

// New returns a bar that clears itself when finished. One that is not wanted
// never shows.
func New(total int, label string, wanted bool) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(wanted && total > 0 && term.IsTerminal(os.Stderr)),
		progressbar.OptionSetDescription(label),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
