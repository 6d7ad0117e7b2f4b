package view

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/internal/hue"
	"github.com/gridworld/gridworld/render"
)

// A palette is the kinds that the user can place, the program's own first.
type palette []swatch

type swatch struct {
	Name   string        `json:"name"`
	Sprite render.Sprite `json:"sprite"`
	Color  string        `json:"color"`
	kind   board.Kind
}

func newPalette(w *actor.World, given []board.Kind) (palette, error) {
	// Reading a board is how kinds are checked.
	if _, err := board.Parse(".", given...); err != nil {
		return nil, err
	}
	var p palette
	seen := map[string]bool{} // both the names of kinds and those of their types
	add := func(k board.Kind, sample actor.Actor) {
		k.Name = cmp.Or(k.Name, actor.Kind(sample))
		if !seen[k.Name] {
			p = append(p, swatch{k.Name, render.SpriteOf(sample), hue.Hex(hue.Shown(sample.Color())), k})
			seen[k.Name], seen[actor.Kind(sample)] = true, true
		}
	}
	for _, k := range given {
		add(k, k.New())
	}
	builtins := board.Builtins()
	for a := range actor.All[actor.Actor](w) {
		name := actor.Kind(a)
		if !seen[name] && !slices.ContainsFunc(builtins, func(k board.Kind) bool { return k.Name == name }) {
			// A copy that shares its Base through a pointer is not a new actor.
			if prototype := copyOf(a); !actor.InWorld(prototype) {
				add(board.Kind{New: func() actor.Actor { return copyOf(prototype) }}, a)
			}
			seen[name] = true
		}
	}
	for _, k := range builtins {
		add(k, k.New())
	}
	return p, nil
}

// copyOf returns a struct copy of a, which is a new actor.
func copyOf(a actor.Actor) actor.Actor {
	original := reflect.Indirect(reflect.ValueOf(a))
	duplicate := reflect.New(original.Type())
	duplicate.Elem().Set(original)
	return duplicate.Interface().(actor.Actor)
}
