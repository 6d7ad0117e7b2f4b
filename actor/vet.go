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

// vet refuses a type with a method that the engine would silently pass over,
// because its signature is wrong or because something else has its name.
func vet(a Actor) error {
	optional, steps := []reflect.Type{reflect.TypeFor[phased]()}, reflect.TypeFor[any]()
	switch a.(type) {
	case interface{ isBug() }:
		optional, steps = append(optional, reflect.TypeFor[turner]()), reflect.TypeFor[bugSteps]()
	case interface{ isCritter() }:
		steps = reflect.TypeFor[critterSteps]()
	}
	for _, methods := range append(optional, steps) {
		for want := range methods.Methods() {
			switch got := reflect.ValueOf(a).MethodByName(want.Name); {
			case !got.IsValid() && methods == steps:
				return fmt.Errorf("cannot add %s: its step %s is hidden by a field, or comes from two embedded types", Kind(a), want.Name)
			case got.IsValid() && got.Type() != want.Type:
				return fmt.Errorf("cannot add %s: its method %s must have the signature %v, or another name", Kind(a), want.Name, want.Type)
			}
		}
	}
	return nil
}
