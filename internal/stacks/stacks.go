// Package stacks cuts goroutine stacks down to the part that a user wrote.
package stacks

import (
	"bytes"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
)

// A Goroutine is the start of a goroutine's stack dump, which names it.
type Goroutine string

// Current returns the calling goroutine.
func Current() Goroutine {
	var start [40]byte
	name, _, _ := bytes.Cut(start[:runtime.Stack(start[:], false)], []byte("["))
	return Goroutine(name)
}

// Stack returns where g is now, as seen from another goroutine.
func (g Goroutine) Stack() string {
	all := make([]byte, 1<<20)
	for dump := range strings.SplitSeq(string(all[:runtime.Stack(all, true)]), "\n\n") {
		if g != "" && strings.HasPrefix(dump, string(g)) {
			return trim(dump)
		}
	}
	return ""
}

// OfPanic returns where the panic began that the caller is recovering from.
func OfPanic() string {
	dump := string(debug.Stack())
	if at := strings.LastIndex(dump, "\npanic("); at >= 0 {
		dump = dump[at:]
	}
	return trim(dump)
}

var (
	frame = regexp.MustCompile(`(?m)^(\S+)\([^()]*\)\n\t(.*?)(?: \+0x\w+)?$`)
	// Where the engine calls the user's code.
	engine = regexp.MustCompile(`/gridworld/(actor\.\(\*World\)\.(AroundAct|actAll|Step)|study\.|view\.|gridtest\.)`)
)

// trim lists the functions and lines of a dump, down to the engine.
func trim(dump string) string {
	var stack strings.Builder
	for _, f := range frame.FindAllStringSubmatch(dump, 30) {
		function, line := f[1], f[2]
		switch {
		case function == "panic" || strings.HasPrefix(function, "runtime."):
		case engine.MatchString(function) && stack.Len() > 0:
			return stack.String()
		default:
			stack.WriteString(function[strings.LastIndex(function, "/")+1:] + "\n\t" + line + "\n")
		}
	}
	return stack.String()
}
