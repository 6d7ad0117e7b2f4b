package main

import (
	"iter"
)

// A LinkedStack keeps its values in a chain of nodes. Its zero value is an
// empty stack.
type LinkedStack[T any] struct {
	// TODO: part 2 of README.md.
}

// Push puts a value on top.
func (s *LinkedStack[T]) Push(value T) {
	// TODO
}

// Pop removes and returns the top value, or returns stack.ErrEmpty.
func (s *LinkedStack[T]) Pop() (value T, err error) {
	// TODO
	return value, nil
}

// Peek returns the top value and leaves it there, or returns stack.ErrEmpty.
func (s *LinkedStack[T]) Peek() (value T, err error) {
	// TODO
	return value, nil
}

// Len returns the number of values.
func (s *LinkedStack[T]) Len() int {
	// TODO
	return 0
}

// IsEmpty reports whether there are no values.
func (s *LinkedStack[T]) IsEmpty() bool {
	// TODO
	return false
}

// Clear removes every value.
func (s *LinkedStack[T]) Clear() {
	// TODO
}

// All yields the values, top first.
func (s *LinkedStack[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		// TODO
	}
}
