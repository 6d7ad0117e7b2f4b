package guard_test

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/internal/guard"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func explode() error { panic("boom") }

func leave() error {
	runtime.Goexit()
	return nil
}

func TestAnErrorPassesThrough(t *testing.T) {
	OK(t, guard.Run(func() error { return nil }))
	Equal(t, "the same error", guard.Run(func() error { return io.EOF }) == io.EOF, true)
}

func TestACrashShowsOnlyTheUsersStack(t *testing.T) {
	for want, code := range map[string]func() error{
		"panicked: boom\nguard_test.explode\n":    explode,
		"ended its goroutine\nguard_test.leave\n": leave,
	} {
		err := guard.Run(code)
		Fails(t, err, want)
		crash, _ := errors.AsType[*guard.Crash](err)
		Equal(t, "lines of the stack", strings.Count(crash.Stack, "\n"), 2)
	}
}

func TestAHungCallSaysWhereItIs(t *testing.T) {
	started, release := make(chan struct{}), make(chan struct{})
	call := guard.Start(func() error {
		close(started)
		<-release
		return nil
	})
	<-started
	Says(t, call.Stack(), "guard_test.go:")
	close(release)
	OK(t, call.Wait())
}
