package stack_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/stack"
)

func onBoth[T any](t *testing.T, test func(*testing.T, stack.Stack[T])) {
	t.Run("Linked", func(t *testing.T) { test(t, new(stack.Linked[T])) })
	t.Run("Slice", func(t *testing.T) { test(t, new(stack.Slice[T])) })
}

func TestAgainstAModel(t *testing.T) {
	onBoth(t, func(t *testing.T, s stack.Stack[int]) {
		random := rand.New(rand.NewPCG(1, 1))
		var model []int // top first
		for value := range 2000 {
			switch choice := random.IntN(100); {
			case choice < 50:
				s.Push(value)
				model = slices.Insert(model, 0, value)
			case choice == 99:
				s.Clear()
				model = nil
			case len(model) == 0:
				_, peekErr := s.Peek()
				_, popErr := s.Pop()
				Equal(t, "underflow", errors.Is(peekErr, stack.ErrEmpty) && errors.Is(popErr, stack.ErrEmpty), true)
			default:
				Equal(t, "top", [2]int{Must(s.Peek()), Must(s.Pop())}, [2]int{model[0], model[0]})
				model = model[1:]
			}
			if !slices.Equal(slices.Collect(s.All()), model) || s.Len() != len(model) || s.IsEmpty() != (len(model) == 0) {
				t.Fatalf("the stack has %d values %v, want %v", s.Len(), slices.Collect(s.All()), model)
			}
			for top := range s.All() {
				Equal(t, "first of All", top, model[0])
				break
			}
		}
	})
}

func TestNothingRemovedIsKeptAlive(t *testing.T) {
	onBoth(t, func(t *testing.T, s stack.Stack[*[64]byte]) {
		for name, remove := range map[string]func(){"Pop": func() { s.Pop() }, "Clear": s.Clear} {
			s.Push(new([64]byte))
			ref := weak.Make(Must(s.Peek()))
			remove()
			if runtime.GC(); ref.Value() != nil {
				t.Errorf("the value outlived %s", name)
			}
		}
		runtime.KeepAlive(s)
	})
}

func TestStacksPrintTheirValues(t *testing.T) {
	onBoth(t, func(t *testing.T, s stack.Stack[string]) {
		Equal(t, "empty", fmt.Sprint(s), "[]")
		s.Push("a")
		s.Push("b")
		Equal(t, "top first", fmt.Sprint(s), "[b a]")
	})
	var linked stack.Linked[int]
	var slice stack.Slice[int]
	linked.Push(1)
	slice.Push(2)
	Equal(t, "as values", fmt.Sprint(linked, slice), "[1] [2]")
}
