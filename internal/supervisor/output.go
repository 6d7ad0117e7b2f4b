package supervisor

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gridworld/gridworld/internal/hosting"
)

const (
	MaxDetail = 8 << 10   // bytes of text in a [Problem]
	maxDump   = 256 << 10 // bytes that are kept of a crash's stack dump
)

// An output reads all that a program prints. It acts on the signals, and passes
// on the rest, except for replays and for the runtime's long dump after it has
// run out of stack or memory.
type output struct {
	to      io.Writer
	muted   bool
	pending []byte // the start of a signal

	ready   chan struct{} // closed once address is set
	address string
	restart chan struct{}

	tail []byte // the last text that it printed, muted or not
	dump []byte // from the start of such a dump
}

func newOutput(to io.Writer, muted bool) *output {
	return &output{to: to, muted: muted, ready: make(chan struct{}), restart: make(chan struct{}, 1)}
}

func (o *output) Write(p []byte) (int, error) {
	data := append(o.pending, p...)
	o.pending = nil
	for len(data) > 0 {
		at := bytes.IndexByte(data, hosting.SignalPrefix[0])
		if at < 0 {
			o.print(data)
			break
		}
		o.print(data[:at])
		line, rest, whole := bytes.Cut(data[at:], []byte("\n"))
		signal, isSignal := strings.CutPrefix(string(line), hosting.SignalPrefix)
		switch {
		case isSignal && whole:
			o.obey(signal)
			data = rest
		case !whole && (isSignal || strings.HasPrefix(hosting.SignalPrefix, signal)):
			o.pending = bytes.Clone(line)
			return len(p), nil
		default:
			o.print(data[at : at+1])
			data = data[at+1:]
		}
	}
	return len(p), nil
}

func (o *output) obey(signal string) {
	switch name, address, _ := strings.Cut(signal, " "); {
	case name == hosting.Ready && o.address == "":
		o.address, o.muted, o.tail = address, false, nil
		close(o.ready)
	case name == hosting.Mute || name == hosting.Unmute:
		o.muted = name == hosting.Mute
	case name == hosting.Restart && len(o.restart) == 0:
		o.restart <- struct{}{}
	}
}

var startOfDump = regexp.MustCompile(`runtime: (goroutine stack exceeds|out of memory)|fatal error: (runtime: )?(out of memory|cannot allocate memory)`)

func (o *output) print(text []byte) {
	if o.dump == nil {
		const overlap = 64 // bytes, since the start of a dump may come in pieces
		passed := o.tail[max(0, len(o.tail)-overlap):]
		joined := slices.Concat(passed, text)
		at := startOfDump.FindIndex(joined)
		if at == nil {
			o.pass(text)
			return
		}
		o.pass(text[:max(0, at[0]-len(passed))])
		text = joined[at[0]:]
	}
	o.dump = append(o.dump, text[:min(len(text), maxDump-len(o.dump))]...)
}

func (o *output) pass(text []byte) {
	o.tail = append(o.tail, text...)
	if len(o.tail) > 2*maxDump {
		o.tail = append(o.tail[:0], o.tail[len(o.tail)-maxDump:]...)
	}
	if !o.muted {
		o.to.Write(text)
	}
}
