// Stacks runs one function unchanged on both stacks, and shows underflow.
package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridworld/gridworld/stack"
)

func main() {
	demonstrate(new(stack.Linked[string]))
	demonstrate(new(stack.Slice[string]))
}

// demonstrate knows only the interface.
func demonstrate(s stack.Stack[string]) {
	fmt.Printf("%T\n", s)
	for _, word := range []string{"first", "second", "third"} {
		s.Push(word)
	}
	fmt.Println("  holds", s.Len(), slices.Collect(s.All()))
	for {
		word, err := s.Pop()
		if errors.Is(err, stack.ErrEmpty) {
			fmt.Println("  underflow:", err)
			return
		}
		fmt.Println("  popped", word)
	}
}
