// Package stack is a last-in, first-out [Stack] with two implementations:
// [Slice] and [Linked]. Both are ready as zero values, and neither keeps a
// reference to what was popped.
package stack

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// ErrEmpty is the underflow: a Pop or Peek with nothing on the stack.
var ErrEmpty = errors.New("the stack is empty")

// A Stack gives values back in the reverse of the order that it got them.
type Stack[T any] interface {
	// Push puts a value on top.
	Push(T)
	// Pop removes and returns the top value, or returns ErrEmpty.
	Pop() (T, error)
	// Peek returns the top value and leaves it there, or returns ErrEmpty.
	Peek() (T, error)
	// Len returns the number of values.
	Len() int
	// IsEmpty reports whether there are no values.
	IsEmpty() bool
	// Clear removes every value.
	Clear()
	// All yields the values, top first. The loop must not change the stack.
	All() iter.Seq[T]
}

// format is the String of both stacks. They alone of the methods take a value,
// so that a stack prints the same with or without its &.
func format[T any](values iter.Seq[T]) string {
	var words []string
	for value := range values {
		words = append(words, fmt.Sprint(value))
	}
	return "[" + strings.Join(words, " ") + "]"
}
