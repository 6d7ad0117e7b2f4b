package grid

import (
	"iter"

	"github.com/gridworld/gridworld/internal/axis"
)

// Visible yields the cells of [Bounds.Disc] that are in sight of loc, by
// symmetric shadowcasting. A clear cell is in sight if its centre is, and an
// opaque one if any of it is. Between clear cells, A sees B exactly when B sees A.
//
// The order is fixed: the quarter to the north, then east, south and west. With
// wrapping, a cell is seen only the short way round, as [Bounds.Toward] goes.
// From outside the bounds nothing is in sight. Opaque is asked only about cells
// of the disc, some of them twice.
func (b Bounds) Visible(loc Location, radius int, opaque func(Location) bool) iter.Seq[Location] {
	return func(yield func(Location) bool) { b.look(loc, radius, opaque, yield) }
}

func (b Bounds) look(loc Location, radius int, opaque, yield func(Location) bool) {
	eye, inside := b.Resolve(loc)
	if !inside {
		return
	}
	radius = max(0, min(radius, b.rows+b.cols))
	north, south := axis.Reach(eye.Row, b.rows, b.wraps)
	west, east := axis.Reach(eye.Col, b.cols, b.wraps)
	room := [4]int{north, east, south, west}
	for i, d := range [4]Direction{North, East, South, West} {
		q := quarter{
			bounds: b, eye: eye, limit: int64(radius) * int64(radius),
			ahead: Location{}.Adjacent(d), across: Location{}.Adjacent(d + Right),
			depth: min(radius, room[i]), left: room[(i+3)%4], right: room[(i+1)%4],
		}
		if !q.scan(beam{slope{-1, 1}, slope{1, 1}}, 1, min(radius, max(q.left, q.right)), opaque, yield) {
			return
		}
	}
}

// A quarter is the part of the view between two diagonals. Its cells are named
// by their depth ahead of the eye and their offset to the right.
type quarter struct {
	bounds             Bounds
	eye, ahead, across Location
	depth, left, right int   // how far the view goes each way
	limit              int64 // the square of the radius
}

// A beam is the lines of sight between two slopes.
type beam struct{ from, to slope }

// A slope is an offset over a depth, which is positive.
type slope struct{ offset, depth int64 }

// leftEdge returns the slope to the middle of a cell's left edge.
func leftEdge(offset, depth int) slope { return slope{2*int64(offset) - 1, 2 * int64(depth)} }

// touches returns the offsets of the first and last cells that the beam falls
// on at a depth. A cell that it only grazes is not one of them.
func (m beam) touches(depth int) (first, last int) {
	// Adding depth keeps the quotients positive, so that they round down.
	d := int64(depth)
	first = int((2*d*(m.from.offset+m.from.depth)+m.from.depth)/(2*m.from.depth)) - depth
	last = depth - int((2*d*(m.to.depth-m.to.offset)+m.to.depth)/(2*m.to.depth))
	return first, last
}

// holds reports whether the centre of a cell is in the beam.
func (m beam) holds(offset, depth int) bool {
	o, d := int64(offset), int64(depth)
	return o*m.from.depth >= d*m.from.offset && o*m.to.depth <= d*m.to.offset
}

// scan follows a beam outward from a depth, at which the disc is at most width
// to either side. It reports false once yield has.
func (q *quarter) scan(m beam, depth, width int, opaque, yield func(Location) bool) bool {
	for ; depth <= q.depth; depth++ {
		for int64(width)*int64(width)+int64(depth)*int64(depth) > q.limit {
			width--
		}
		first, last := m.touches(depth)
		first, last = max(first, -width, -q.left), min(last, width, q.right)

		// Walls split the beam. Its last part goes on in this loop.
		var part beam
		lit, afterWall := false, false
		row, col := q.eye.Row+depth*q.ahead.Row, q.eye.Col+depth*q.ahead.Col
		for offset := first; offset <= last; offset++ {
			cell := Location{axis.Wrap(row+offset*q.across.Row, q.bounds.rows), axis.Wrap(col+offset*q.across.Col, q.bounds.cols)}
			wall := opaque(cell)
			// The left diagonal is yielded by the quarter that has it on the right.
			if offset > -depth && (wall || first < offset && offset < last || m.holds(offset, depth)) && !yield(cell) {
				return false
			}
			switch {
			case wall && !afterWall:
				part.to = leftEdge(offset, depth)
			case !wall && afterWall:
				if lit && !q.scan(part, depth+1, width, opaque, yield) {
					return false
				}
				part, lit = beam{leftEdge(offset, depth), m.to}, true
			case !wall && !lit:
				part, lit = m, true
			}
			afterWall = wall
		}
		if !lit {
			break
		}
		m = part
	}
	return true
}
