// Package builtin lists the built-in kinds, for the packages that read, write
// and draw them.
package builtin

import (
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
)

// A Kind is one of the library's own types of actor.
type Kind struct {
	Name   string // as actor.Kind gives it
	Glyph  rune   // in a board's picture
	Sprite string // a render.Sprite
	New    func() actor.Actor

	none           actor.Actor
	is, isOrEmbeds func(actor.Actor) bool
}

var kinds = [...]Kind{
	kind[actor.Rock]('#', "rock"),
	kind[actor.Flower]('*', "flower"),
	kind[actor.Bug]('B', "bug"),
	kind[actor.Critter]('C', "critter"),
	kind[gecko.PsychicGecko]('G', "gecko"),
	kind[gecko.PsychicBean]('o', "bean"),
}

func kind[T any, P interface {
	*T
	actor.Actor
}](glyph rune, sprite string) Kind {
	return Kind{
		Name: actor.Kind(P(nil)), Glyph: glyph, Sprite: sprite,
		New:        func() actor.Actor { return P(new(T)) },
		none:       P(nil),
		is:         func(a actor.Actor) bool { _, ok := a.(P); return ok },
		isOrEmbeds: actor.Is[P],
	}
}

// All returns every built-in kind.
func All() []Kind { return slices.Clone(kinds[:]) }

// Of returns the built-in kind that a is or embeds, if any.
func Of(a actor.Actor) (Kind, bool) {
	for i := range kinds {
		if kinds[i].isOrEmbeds(a) {
			return kinds[i], true
		}
	}
	return Kind{}, false
}

// Is reports whether a's own type is built in. A user's type of the same name is not.
func Is(a actor.Actor) bool {
	return slices.ContainsFunc(kinds[:], func(k Kind) bool { return k.is(a) })
}

// Types returns a nil pointer to each built-in kind, which is how [actor.World.Keep] learns a type.
func Types() (types []any) {
	for _, k := range kinds {
		types = append(types, k.none)
	}
	return types
}

// IsPlainRock reports whether a is a Rock that has not been turned or coloured,
// so that its glyph says all there is to say.
func IsPlainRock(a actor.Actor) bool {
	rock, ok := a.(*actor.Rock)
	return ok && rock.Direction() == grid.North && rock.Color() == new(actor.Rock).Color()
}
