package board_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

type Runner struct {
	actor.Base
	speed, serial, laps int
	rule                func() int
}

func (r *Runner) Act(*actor.World) error { r.laps++; return nil }

func TestKindsThatShareAType(t *testing.T) {
	serial := 0
	runner := func(speed int) func() actor.Actor {
		return func() actor.Actor { serial++; return &Runner{speed: speed, serial: serial} }
	}
	with := func(a actor.Actor, change func(actor.Actor)) actor.Actor { change(a); return a }
	kinds := []board.Kind{
		{Name: "Slow", Glyph: 's', New: runner(1)},
		{Name: "Fast", Glyph: 'f', New: runner(2)},
		{Name: "Team", Glyph: 't', New: func() actor.Actor { r := &Runner{speed: 1}; r.SetTag(1); return r }},
		{Name: "Patient", Glyph: 'P', New: func() actor.Actor { return gecko.New(gecko.WithPatience(2)) }},
		{Name: "Gold", Glyph: '$', New: func() actor.Actor {
			return with(new(actor.Rock), func(a actor.Actor) { a.SetColor(color.RGBA{R: 0xff, G: 0xd7, A: 0xff}) })
		}},
	}
	const picture = "sft#$#\nPG....\n"
	w := Must(Must(board.Parse(picture, kinds...)).World())
	OK(t, w.Step())
	Equal(t, "picture", board.Picture(w, kinds...), picture)
	Equal(t, "read back", board.Picture(Must(Must(board.Parse(written(t, w, kinds...), kinds...)).World()), kinds...), picture)

	w.At(grid.At(0, 0)).(*Runner).speed = 9
	var out strings.Builder
	Fails(t, board.Write(&out, w, kinds...), "cannot tell whether the Runner at (0, 0) is a Slow or a Fast or a Team")
	Equal(t, "what was written", out.String(), "")
	Equal(t, "its glyph", board.Picture(w, kinds...)[:2], "?f")
}

func TestKindsThatDifferOnlyInAClosure(t *testing.T) {
	var kinds []board.Kind
	for i, glyph := range "ab" {
		kinds = append(kinds, board.Kind{Name: "R" + string(glyph), Glyph: glyph, New: func() actor.Actor { return &Runner{rule: func() int { return i }} }})
	}
	Fails(t, board.Write(new(strings.Builder), Must(Must(board.Parse("ab", kinds...)).World()), kinds...), "cannot tell")
}
