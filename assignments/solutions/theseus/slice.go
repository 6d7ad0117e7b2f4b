package main

import (
	"iter"

	"github.com/gridworld/gridworld/stack"
)

// A SliceStack keeps its values in a slice. Its zero value is an empty stack.
type SliceStack[T any] struct {
	values []T // bottom first
}

// Push puts a value on top.
func (s *SliceStack[T]) Push(value T) {
	s.values = append(s.values, value)
}

// Pop removes and returns the top value, or returns stack.ErrEmpty.
func (s *SliceStack[T]) Pop() (value T, err error) {
	if value, err = s.Peek(); err != nil {
		return value, err
	}
	top := len(s.values) - 1
	clear(s.values[top:])
	s.values = s.values[:top]
	return value, nil
}

// Peek returns the top value and leaves it there, or returns stack.ErrEmpty.
func (s *SliceStack[T]) Peek() (value T, err error) {
	if s.IsEmpty() {
		return value, stack.ErrEmpty
	}
	return s.values[len(s.values)-1], nil
}

// Len returns the number of values.
func (s *SliceStack[T]) Len() int {
	return len(s.values)
}

// IsEmpty reports whether there are no values.
func (s *SliceStack[T]) IsEmpty() bool {
	return len(s.values) == 0
}

// Clear removes every value.
func (s *SliceStack[T]) Clear() {
	s.values = nil
}

// All yields the values, top first.
func (s *SliceStack[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := len(s.values) - 1; i >= 0; i-- {
			if !yield(s.values[i]) {
				return
			}
		}
	}
}
