package stack

import (
	"iter"

	"github.com/gridworld/gridworld/internal/snapshot"
)

// A Linked is a [Stack] made of a chain of nodes. Each Push allocates one
// node, and no call ever copies the others.
type Linked[T any] struct {
	_   snapshot.As[Linked[T], *savedLinked[T]]
	top *node[T]
	len int
}

type node[T any] struct {
	value T
	below *node[T]
}

// Push puts a value on top.
func (s *Linked[T]) Push(value T) {
	s.top = &node[T]{value, s.top}
	s.len++
}

// Pop removes and returns the top value, or returns [ErrEmpty].
func (s *Linked[T]) Pop() (T, error) {
	value, err := s.Peek()
	if err == nil {
		s.top = s.top.below
		s.len--
	}
	return value, err
}

// Peek returns the top value and leaves it there, or returns [ErrEmpty].
func (s *Linked[T]) Peek() (value T, err error) {
	if s.IsEmpty() {
		return value, ErrEmpty
	}
	return s.top.value, nil
}

// Len returns the number of values.
func (s *Linked[T]) Len() int { return s.len }

// IsEmpty reports whether there are no values.
func (s *Linked[T]) IsEmpty() bool { return s.top == nil }

// Clear removes every value.
func (s *Linked[T]) Clear() { *s = Linked[T]{} }

// All yields the values, top first. The loop must not change the stack.
func (s *Linked[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := s.top; n != nil && yield(n.value); n = n.below {
		}
	}
}

// String lists the values, top first, as in "[3 2 1]".
func (s Linked[T]) String() string { return format(s.All()) }
