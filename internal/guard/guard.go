// Package guard runs users' code, which may panic, end its goroutine or never
// return, and says where it went wrong.
package guard

import (
	"strings"
	"sync/atomic"
)

// A Crash is a panic, or a call of [runtime.Goexit].
type Crash struct {
	Exited bool   // it was no panic
	Value  string // of the panic
	Stack  string // the user's part of it
}

// Verb returns "panicked" or "ended its goroutine".
func (c *Crash) Verb() string {
	if c.Exited {
		return "ended its goroutine"
	}
	return "panicked"
}

// Error returns the verb, any value and the stack, to follow the name of the
// code that crashed.
func (c *Crash) Error() string {
	if c.Exited {
		return c.Verb() + "\n" + c.Stack
	}
	return c.Verb() + ": " + c.Value + "\n" + c.Stack
}

// Run calls code on a goroutine of its own, and returns its error or a [*Crash].
func Run(code func() error) error { return Start(code).Wait() }

// A Call is code that has been started. If it hangs it can only be left behind.
type Call struct {
	goroutine atomic.Pointer[string]
	done      chan struct{}
	err       error
}

// Start is [Run] without the wait.
func Start(code func() error) *Call {
	c := &Call{done: make(chan struct{})}
	go func() {
		defer close(c.done)
		returned := false
		defer func() {
			if value := recover(); value != nil {
				c.err = crashOf(value)
			} else if !returned {
				c.err = &Crash{Exited: true, Stack: stackOfCrash()}
			}
		}()
		c.goroutine.Store(new(currentGoroutine()))
		c.err = code()
		returned = true
	}()
	return c
}

// Done returns a channel that is closed when the code has ended.
func (c *Call) Done() <-chan struct{} { return c.done }

// Wait returns the code's error or a [*Crash], once it has ended.
func (c *Call) Wait() error {
	<-c.done
	return c.err
}

// Stack returns where the code is now, or "" if it is not running.
func (c *Call) Stack() string {
	dump := c.dump()
	if strings.Contains(dump, scriptCall) {
		return "(in a script, whose turn ends only when it calls w.EndTurn)\n" + trim(dump)
	}
	return trim(dump)
}
