package grid

import (
	"iter"
	"slices"

	"github.com/gridworld/gridworld/internal/axis"
)

// Neighbors yields the cells that touch loc, north first, then clockwise.
// It never yields loc or any cell twice, however small a wrapping grid is.
func (b Bounds) Neighbors(loc Location) iter.Seq[Location] {
	return func(yield func(Location) bool) {
		var room [8]Location
		for _, next := range b.appendNeighbors(room[:0], loc) {
			if !yield(next) {
				return
			}
		}
	}
}

func (b Bounds) appendNeighbors(cells []Location, loc Location) []Location {
	loc, _ = b.Resolve(loc)
	overlaps := b.wraps && min(b.rows, b.cols) < 3
	for d := range Compass() {
		next, ok := b.Resolve(loc.Adjacent(d))
		if ok && !(overlaps && (next == loc || slices.Contains(cells, next))) {
			cells = append(cells, next)
		}
	}
	return cells
}

// Within yields the cells at most radius king's moves from loc, row by row.
// It never yields loc or any cell twice, however large the radius is.
func (b Bounds) Within(loc Location, radius int) iter.Seq[Location] {
	return func(yield func(Location) bool) {
		center, _ := b.Resolve(loc)
		top, rows := axis.Span(loc.Row, radius, b.rows, b.wraps)
		left, cols := axis.Span(loc.Col, radius, b.cols, b.wraps)
		for row := range rows {
			for col := range cols {
				if next, _ := b.Resolve(Location{top + row, left + col}); next != center && !yield(next) {
					return
				}
			}
		}
	}
}
