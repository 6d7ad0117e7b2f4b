// Package builtin recognises the built-in kinds, for the packages that draw and
// write them.
package builtin

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
)

// KindOf returns the name of the built-in kind that a is or embeds, or "".
func KindOf(a actor.Actor) string {
	switch {
	case actor.Is[*actor.Rock](a):
		return "Rock"
	case actor.Is[*actor.Flower](a):
		return "Flower"
	case actor.Is[*actor.Bug](a):
		return "Bug"
	case actor.Is[*actor.Critter](a):
		return "Critter"
	case actor.Is[*gecko.PsychicGecko](a):
		return "PsychicGecko"
	case actor.Is[*gecko.PsychicBean](a):
		return "PsychicBean"
	}
	return ""
}

// IsPlainRock reports whether a is a Rock that has not been turned or coloured,
// so that its glyph says all there is to say.
func IsPlainRock(a actor.Actor) bool {
	rock, ok := a.(*actor.Rock)
	return ok && rock.Direction() == grid.North && rock.Color() == new(actor.Rock).Color()
}
