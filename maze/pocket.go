package maze

import (
	"math"
	"slices"

	"github.com/gridworld/gridworld/grid"
)

// A pocket is a flood fill from the goal. In open country jumps overlap, so
// ruling out a whole maze by jumps is slow. The fill goes by spans, and shows
// cheaply that the goal is cut off.
type pocket struct {
	seen  cellSet // by a span's first cell
	spans []span  // seen, and not yet looked beyond
}

// A span is the open cells of a row between two walls.
type span struct{ row, first, last int32 }

// isSealed reports whether, within a budget of spans, it finds all the cells that
// can reach the goal, and the start is not one of them.
func (p *pocket) isSealed(m *Maze, start, goal grid.Location, moves Moves, budget int) bool {
	size := (m.bounds.Area() + 7) / 8
	p.seen, p.spans = slices.Grow(p.seen[:0], size)[:size], p.spans[:0]
	clear(p.seen)
	var slant int32 // an octile diagonal joins no cells that sides do not
	if moves == Eight {
		slant = 1
	}
	p.enter(m, goal)
	for ; len(p.spans) > 0; budget-- {
		s := p.spans[len(p.spans)-1]
		p.spans = p.spans[:len(p.spans)-1]
		if budget <= 0 || int(s.row) == start.Row && int(s.first) <= start.Col && start.Col <= int(s.last) {
			return false
		}
		for _, row := range [...]int{int(s.row) - 1, int(s.row) + 1} {
			for col := int(s.first - slant); col <= int(s.last+slant); col++ {
				if loc := grid.At(row, col); m.IsOpen(loc) {
					col = p.enter(m, loc)
				}
			}
		}
	}
	return true
}

// enter adds the span round an open cell if it is new, and returns its last column.
func (p *pocket) enter(m *Maze, loc grid.Location) (last int) {
	before, after := &m.walls[west/2], &m.walls[east/2]
	first := loc.Col - before.openAfter(before.position(loc), math.MaxInt)
	last = loc.Col + after.openAfter(after.position(loc), math.MaxInt)
	if cell := cellNumber(m.bounds, grid.At(loc.Row, first)); !p.seen.has(cell) {
		p.seen.add(cell)
		p.spans = append(p.spans, span{int32(loc.Row), int32(first), int32(last)})
	}
	return last
}
