package stack

import (
	"iter"
	"slices"

	"github.com/gridworld/gridworld/internal/snapshot"
)

// A Slice is a [Stack] in one block of memory that grows as needed. It is the
// faster of the two, though a Push now and then copies every value.
type Slice[T any] struct {
	_      snapshot.As[Slice[T], *savedSlice[T]]
	values []T // bottom first
}

// Push puts a value on top.
func (s *Slice[T]) Push(value T) { s.values = append(s.values, value) }

// Pop removes and returns the top value, or returns [ErrEmpty].
func (s *Slice[T]) Pop() (T, error) {
	value, err := s.Peek()
	if err == nil {
		top := len(s.values) - 1
		clear(s.values[top:])
		s.values = s.values[:top]
	}
	return value, err
}

// Peek returns the top value and leaves it there, or returns [ErrEmpty].
func (s *Slice[T]) Peek() (value T, err error) {
	if s.IsEmpty() {
		return value, ErrEmpty
	}
	return s.values[len(s.values)-1], nil
}

// Len returns the number of values.
func (s *Slice[T]) Len() int { return len(s.values) }

// IsEmpty reports whether there are no values.
func (s *Slice[T]) IsEmpty() bool { return len(s.values) == 0 }

// Clear removes every value and keeps the memory for reuse.
func (s *Slice[T]) Clear() {
	clear(s.values)
	s.values = s.values[:0]
}

// All yields the values, top first. The loop must not change the stack.
func (s *Slice[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, value := range slices.Backward(s.values) {
			if !yield(value) {
				return
			}
		}
	}
}

// String lists the values, top first, as in "[3 2 1]".
func (s Slice[T]) String() string { return format(s.All()) }
