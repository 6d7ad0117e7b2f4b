package stack

import "slices"

// The stacks in a saved run. Both list their values bottom first.
type (
	savedSlice[T any]  struct{ Values []T }
	savedLinked[T any] struct{ Values []T }
)

func (f *savedSlice[T]) From(s *Slice[T]) error {
	if !s.IsEmpty() {
		f.Values = slices.Clip(slices.Clone(s.values))
	}
	return nil
}

func (f *savedSlice[T]) To(s *Slice[T]) error {
	s.values = f.Values
	return nil
}

func (f *savedLinked[T]) From(s *Linked[T]) error {
	f.Values = slices.AppendSeq(make([]T, 0, s.Len()), s.All())
	slices.Reverse(f.Values)
	return nil
}

func (f *savedLinked[T]) To(s *Linked[T]) error {
	s.Clear()
	for _, value := range f.Values {
		s.Push(value)
	}
	return nil
}
