// Package board turns text into worlds, and worlds into text.
//
// Each line of a board file is a setting, a picture row or a placement, and //
// starts a comment. Words ignore letter case; glyphs do not.
//
//	Steps 12
//	Seed 7
//	G..#....
//	.#.#.##.
//	...#...G
//	Bug 2 0 east #3366ff
//
// The settings are Steps n, Seed n, Grid rows cols, Wrap, Stacking and Order
// name. With no Grid and no picture, the world is 10×10. In a picture '.' is
// empty, and [Builtins] gives the other glyphs. A placement is a kind, a row and
// a column, and then optionally a direction and a colour.
//
// Every function knows the built-in kinds, and takes your own as extra arguments.
package board

import (
	"fmt"
	"image/color"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A Board is a board file that has been read. It can build any number of worlds.
type Board struct {
	rows, cols    int
	wraps, stacks bool
	order         actor.Order
	seed          uint64
	steps         int
	hasSteps      bool
	kinds         *catalog
	placements    []placement // in the file's order
	name          string      // of the file
}

type placement struct {
	row, col, line, kind int32
	color                color.RGBA // zero if not given
	direction            int16      // noDirection if not given
}

const noDirection = -1

func (p *placement) location() grid.Location { return grid.At(int(p.row), int(p.col)) }

// Steps returns the file's Steps setting, and whether it has one.
func (b *Board) Steps() (steps int, ok bool) { return b.steps, b.hasSteps }

// Seed returns the file's Seed setting, or 1.
func (b *Board) Seed() uint64 { return b.seed }

// World builds a new world with the file's own seed.
func (b *Board) World() (*actor.World, error) { return b.Setup(b.seed) }

// Setup builds a new world with the given seed, adding the actors in the file's
// order. The method value b.Setup is an [actor.Setup].
func (b *Board) Setup(seed uint64) (*actor.World, error) {
	options := []actor.Option{actor.WithSeed(seed), actor.WithOrder(b.order)}
	if b.wraps {
		options = append(options, actor.WithWrap())
	}
	if b.stacks {
		options = append(options, actor.WithStacking())
	}
	w, err := actor.NewWorld(b.rows, b.cols, options...)
	if err != nil {
		return nil, err
	}
	for _, p := range b.placements {
		a := b.kinds.all[p.kind].New()
		if err := w.Add(a, p.location()); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", b.name, p.line, err)
		}
		if p.direction != noDirection {
			a.SetDirection(grid.Direction(p.direction))
		}
		if p.color != (color.RGBA{}) {
			a.SetColor(p.color)
		}
	}
	return w, nil
}
