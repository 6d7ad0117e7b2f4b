package inspect

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/params"
)

// A Method is one that the user can call.
type Method struct {
	Name   string        `json:"name"`
	Params []params.Kind `json:"params"` // of the arguments that are not the world
}

// Location is the kind of an argument that is a cell, written "row, col".
const Location params.Kind = "location"

var worldType = reflect.TypeFor[*actor.World]()

// Methods lists the exported methods of a whose arguments are a world or simple
// values. It leaves out those that say how to draw and place any actor.
func Methods(a actor.Actor) (methods []Method) {
	for m, bound := range reflect.ValueOf(a).Methods() {
		if kinds, ok := callable(m.Name, bound.Type()); ok {
			methods = append(methods, Method{m.Name, kinds})
		}
	}
	return methods
}

func callable(name string, method reflect.Type) (kinds []params.Kind, ok bool) {
	if _, common := reflect.TypeFor[*actor.Base]().MethodByName(name); common || name == "Sprite" {
		return nil, false
	}
	for typ := range method.Ins() {
		switch {
		case typ == worldType:
		case typ == reflect.TypeFor[grid.Location]():
			kinds = append(kinds, Location)
		case params.KindOf(typ) != "":
			kinds = append(kinds, params.KindOf(typ))
		default:
			return nil, false
		}
	}
	return kinds, true
}

// Call calls one of the [Methods] of a, and describes the call and its results,
// as "CanMove(w) = true". It fails, without calling, if the arguments are unfit.
func Call(w *actor.World, a actor.Actor, name string, texts []string) (string, error) {
	method := reflect.ValueOf(a).MethodByName(name)
	if !method.IsValid() {
		return "", fmt.Errorf("%s has no method %s", actor.Kind(a), name)
	}
	if kinds, ok := callable(name, method.Type()); !ok || len(kinds) != len(texts) {
		return "", fmt.Errorf("%s cannot be called with %d arguments", name, len(texts))
	}
	var args []reflect.Value
	var shown []string
	for typ := range method.Type().Ins() {
		if typ == worldType {
			args, shown = append(args, reflect.ValueOf(w)), append(shown, "w")
			continue
		}
		arg, err := parse(typ, texts[0])
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		args, shown, texts = append(args, arg), append(shown, brief(arg, depth)), texts[1:]
	}
	call := name + "(" + strings.Join(shown, ", ") + ")"
	var results []string
	for _, result := range method.Call(args) {
		results = append(results, brief(result, depth))
	}
	if results == nil {
		return call, nil
	}
	return call + " = " + strings.Join(results, ", "), nil
}

func parse(typ reflect.Type, text string) (reflect.Value, error) {
	v := reflect.New(typ).Elem()
	if typ != reflect.TypeFor[grid.Location]() {
		return v, params.Set(v, text)
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("(, )", r) })
	if len(numbers) != 2 || params.Set(v.FieldByName("Row"), numbers[0]) != nil || params.Set(v.FieldByName("Col"), numbers[1]) != nil {
		return v, fmt.Errorf("%q is not a row and a column, such as 2, 5", text)
	}
	return v, nil
}
