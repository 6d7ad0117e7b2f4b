package stack_test

import (
	"fmt"

	"github.com/gridworld/gridworld/stack"
)

func ExampleSlice() {
	var s stack.Slice[string]
	s.Push("below")
	s.Push("on top")
	fmt.Println(s.Pop())
	// Output: on top <nil>
}

func ExampleLinked() {
	var s stack.Linked[int]
	fmt.Println(s.Pop())
	// Output: 0 the stack is empty
}
