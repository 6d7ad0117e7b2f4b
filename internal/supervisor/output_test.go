package supervisor

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/internal/hosting"
	"github.com/gridworld/gridworld/internal/testkit"
)

// The tests in dev/loop run whole programs.

func TestSignalsAreReadHoweverTheOutputIsCut(t *testing.T) {
	printed := strings.ReplaceAll("a\x00b @ready http://x/\nc@mute\nreplay\n@unmute\npanic: only text\n@restart\n", "@", hosting.SignalPrefix)
	for size := 1; size <= len(printed); size++ {
		var terminal strings.Builder
		o := newOutput(&terminal, false)
		for piece := range slices.Chunk([]byte(printed), size) {
			o.Write(piece)
		}
		testkit.Equal(t, "the terminal", terminal.String(), "a\x00b cpanic: only text\n")
		testkit.Equal(t, "the address", o.address, "http://x/")
		testkit.Equal(t, "restarts", len(o.restart), 1)
	}
}

// The runtime writes a line in several pieces, which a busy machine may deliver one by one.
func TestADumpIsFoundHoweverTheOutputIsCut(t *testing.T) {
	for _, start := range []string{
		"fatal error: runtime: out of memory\n",
		"fatal error: runtime: cannot allocate memory\n",
		"runtime: out of memory: cannot allocate 8-byte block\nfatal error: out of memory\n",
		"runtime: goroutine stack exceeds 1000-byte limit\nfatal error: stack overflow\n",
	} {
		dump := start + "\ngoroutine 1 [running]:\n"
		for size := 1; size <= len(dump); size++ {
			var terminal strings.Builder
			o := newOutput(&terminal, false)
			for piece := range slices.Chunk([]byte("buzz\n"+dump), size) {
				o.Write(piece)
			}
			testkit.Equal(t, "the dump", string(o.dump), dump)
			testkit.Says(t, terminal.String(), "buzz\n")
			testkit.Equal(t, "the stack is printed", strings.Contains(terminal.String(), "[running]"), false)
		}
	}
}
