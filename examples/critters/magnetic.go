package main

import (
	"image/color"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
)

// A MagneticChameleon is the gecko's forerunner. It steps to the empty neighbour
// nearest its mate. Once beside it, it takes its direction and blends their
// colours. It never looks further than one step, so a hollow can trap it.
type MagneticChameleon struct{ ChameleonCritter }

func (m *MagneticChameleon) Act(w *actor.World) error {
	mate := m.mate(w)
	if mate == nil {
		return nil
	}
	if w.Distance(m.Location(), mate.Location()) <= 1 {
		a, b := m.Color(), mate.Color()
		blend := color.RGBA{R: mean(a.R, b.R), G: mean(a.G, b.G), B: mean(a.B, b.B), A: 0xff}
		m.SetDirection(mate.Direction())
		m.SetColor(blend)
		mate.SetColor(blend)
		return nil
	}
	moves := m.ListMoves(w, nil)
	if len(moves) == 0 {
		return nil
	}
	return m.MakeMove(w, slices.MinFunc(moves, func(a, b grid.Location) int {
		return squaredDistance(a, mate.Location()) - squaredDistance(b, mate.Location())
	}))
}

func (m *MagneticChameleon) mate(w *actor.World) *MagneticChameleon {
	for other := range actor.All[*MagneticChameleon](w) {
		if other != m {
			return other
		}
	}
	return nil
}

func squaredDistance(a, b grid.Location) int {
	return (a.Row-b.Row)*(a.Row-b.Row) + (a.Col-b.Col)*(a.Col-b.Col)
}

func mean(a, b uint8) uint8 { return uint8((int(a) + int(b)) / 2) }
