package actor

import (
	"fmt"
	"reflect"

	"github.com/gridworld/gridworld/grid"
)

// The methods that an actor may have, beyond those of the Actor interface.
type (
	phased interface{ Phase() int }
	turner interface{ Turn(grid.Direction) }
)

// vet refuses a type with a method that the engine would silently pass over
// because its signature is wrong.
func vet(a Actor) error {
	called := []reflect.Type{reflect.TypeFor[phased]()}
	switch a.(type) {
	case interface{ isBug() }:
		called = append(called, reflect.TypeFor[bugSteps](), reflect.TypeFor[turner]())
	case interface{ isCritter() }:
		called = append(called, reflect.TypeFor[critterSteps]())
	}
	for _, methods := range called {
		for want := range methods.Methods() {
			if got := reflect.ValueOf(a).MethodByName(want.Name); got.IsValid() && got.Type() != want.Type {
				return fmt.Errorf("cannot add %s: its method %s must have the signature %v, or another name", Kind(a), want.Name, want.Type)
			}
		}
	}
	return nil
}
