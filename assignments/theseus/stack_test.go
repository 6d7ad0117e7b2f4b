package main

import (
	"reflect"
	"testing"

	"github.com/gridworld/gridworld/gridtest"
	"github.com/gridworld/gridworld/stack"
)

func TestSliceStack(t *testing.T) {
	refuseLibraryStacks(t, reflect.TypeFor[SliceStack[int]]())
	gridtest.Stack(t, func() stack.Stack[int] { return new(SliceStack[int]) })
}

func TestLinkedStack(t *testing.T) {
	refuseLibraryStacks(t, reflect.TypeFor[LinkedStack[int]]())
	gridtest.Stack(t, func() stack.Stack[int] { return new(LinkedStack[int]) })
}

// refuseLibraryStacks fails if a type is one of the library's stacks, or has one as a field.
func refuseLibraryStacks(t *testing.T, yours reflect.Type) {
	t.Helper()
	types := []reflect.Type{yours}
	if yours.Kind() == reflect.Struct {
		for field := range yours.Fields() {
			types = append(types, field.Type)
		}
	}
	for _, typ := range types {
		if typ.Kind() == reflect.Pointer {
			typ = typ.Elem()
		}
		if typ.PkgPath() == reflect.TypeFor[stack.Slice[int]]().PkgPath() {
			t.Fatalf("this is built on the library's %v. Keep the values yourself.", typ)
		}
	}
}
