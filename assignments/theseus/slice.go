package main

import (
	"iter"
)

// A SliceStack keeps its values in a slice. Its zero value is an empty stack.
type SliceStack[T any] struct {
	// TODO: part 1 of README.md.
}

// Push puts a value on top.
func (s *SliceStack[T]) Push(value T) {
	// TODO
}

// Pop removes and returns the top value, or returns stack.ErrEmpty.
func (s *SliceStack[T]) Pop() (value T, err error) {
	// TODO
	return value, nil
}

// Peek returns the top value and leaves it there, or returns stack.ErrEmpty.
func (s *SliceStack[T]) Peek() (value T, err error) {
	// TODO
	return value, nil
}

// Len returns the number of values.
func (s *SliceStack[T]) Len() int {
	// TODO
	return 0
}

// IsEmpty reports whether there are no values.
func (s *SliceStack[T]) IsEmpty() bool {
	// TODO
	return false
}

// Clear removes every value.
func (s *SliceStack[T]) Clear() {
	// TODO
}

// All yields the values, top first.
func (s *SliceStack[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		// TODO
	}
}
