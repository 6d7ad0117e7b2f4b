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
		for _, next := range b.appendTouching(room[:0], loc, 1) {
			if !yield(next) {
				return
			}
		}
	}
}

// Sides yields the cells that share an edge with loc: north, east, south and
// west. It never yields loc or any cell twice.
func (b Bounds) Sides(loc Location) iter.Seq[Location] {
	return func(yield func(Location) bool) {
		var room [4]Location
		for _, next := range b.appendTouching(room[:0], loc, 2) {
			if !yield(next) {
				return
			}
		}
	}
}

// appendTouching appends the next cell toward every nth point of the compass.
func (b Bounds) appendTouching(cells []Location, loc Location, nth int) []Location {
	if 0 < loc.Row && loc.Row < b.rows-1 && 0 < loc.Col && loc.Col < b.cols-1 {
		for point := 0; point < 8; point += nth {
			cells = append(cells, loc.step(point))
		}
		return cells
	}
	loc, _ = b.Resolve(loc)
	overlaps := b.wraps && min(b.rows, b.cols) < 3
	for point := 0; point < 8; point += nth {
		next, ok := b.Resolve(loc.step(point))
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

// Disc yields the cells of [Bounds.Within] that are at most radius from loc by
// [Bounds.Euclid], row by row. A negative radius has none.
func (b Bounds) Disc(loc Location, radius int) iter.Seq[Location] {
	return func(yield func(Location) bool) {
		center, _ := b.Resolve(loc)
		top, rows := axis.Span(loc.Row, radius, b.rows, b.wraps)
		left, cols := axis.Span(loc.Col, radius, b.cols, b.wraps)
		for row := range rows {
			row = axis.Wrap(top+row, b.rows)
			slack := square(radius) - square(axis.Gap(center.Row, row, b.rows, b.wraps))
			for col := range cols {
				next := Location{row, axis.Wrap(left+col, b.cols)}
				if square(axis.Gap(center.Col, next.Col, b.cols, b.wraps)) <= slack && next != center && !yield(next) {
					return
				}
			}
		}
	}
}

// Ray yields up to n cells in a line from loc, nearest first, toward the point
// of the compass nearest to d. It ends at the edge, or with wrapping before it
// would come round to loc.
func (b Bounds) Ray(loc Location, d Direction, n int) iter.Seq[Location] {
	return func(yield func(Location) bool) {
		start, _ := b.Resolve(loc)
		next, inside := start, false
		for range n {
			if next, inside = b.Resolve(next.Adjacent(d)); !inside || next == start || !yield(next) {
				return
			}
		}
	}
}
