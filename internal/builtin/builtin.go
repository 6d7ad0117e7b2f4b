// Package builtin tells which built-in kind an actor extends, so that it can
// inherit that kind's glyph and sprite.
package builtin

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gecko"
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
