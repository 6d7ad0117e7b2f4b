package main

import (
	"iter"

	"github.com/gridworld/gridworld/stack"
)

// A LinkedStack keeps its values in a chain of nodes. Its zero value is an
// empty stack.
type LinkedStack[T any] struct {
	top  *node[T]
	size int
}

type node[T any] struct {
	value T
	below *node[T]
}

// Push puts a value on top.
func (s *LinkedStack[T]) Push(value T) {
	s.top = &node[T]{value, s.top}
	s.size++
}

// Pop removes and returns the top value, or returns stack.ErrEmpty.
func (s *LinkedStack[T]) Pop() (value T, err error) {
	if value, err = s.Peek(); err != nil {
		return value, err
	}
	s.top = s.top.below
	s.size--
	return value, nil
}

// Peek returns the top value and leaves it there, or returns stack.ErrEmpty.
func (s *LinkedStack[T]) Peek() (value T, err error) {
	if s.IsEmpty() {
		return value, stack.ErrEmpty
	}
	return s.top.value, nil
}

// Len returns the number of values.
func (s *LinkedStack[T]) Len() int {
	return s.size
}

// IsEmpty reports whether there are no values.
func (s *LinkedStack[T]) IsEmpty() bool {
	return s.top == nil
}

// Clear removes every value.
func (s *LinkedStack[T]) Clear() {
	s.top, s.size = nil, 0
}

// All yields the values, top first.
func (s *LinkedStack[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := s.top; n != nil; n = n.below {
			if !yield(n.value) {
				return
			}
		}
	}
}
