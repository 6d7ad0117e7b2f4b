package actor

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/axis"
)

// CountTagged returns how many actors of [World.Within] have the given
// [Base.Tag]. It compares eight cells at a time, so it is several times faster
// than a loop, except in a world with shared cells or for tag 0, the untagged.
func (w *World) CountTagged(loc grid.Location, radius int, tag uint8) int {
	if tag == 0 || w.buried > 0 {
		return w.countByVisiting(loc, radius, tag)
	}
	rows, cols := w.Rows(), w.Cols()
	if uint(radius) < 4 && radius <= loc.Row && loc.Row < rows-radius && radius <= loc.Col && loc.Col < cols-radius {
		// The usual case: a small square that is clear of the edges.
		center, side := w.index(loc), 2*radius+1
		return w.countStrip(center-radius*cols-radius, side, side, tag) - oneIf(w.tags[center] == tag)
	}
	return w.countSquare(loc, radius, tag)
}

func (w *World) countSquare(loc grid.Location, radius int, tag uint8) int {
	top, height := axis.Span(loc.Row, radius, w.Rows(), w.Wraps())
	left, width := axis.Span(loc.Col, radius, w.Cols(), w.Wraps())
	above := min(height, w.Rows()-top) // the rest of the rows wrap to the top
	n := 0
	for col := left; width > 0; {
		strip := min(8, width, w.Cols()-col)
		n += w.countStrip(w.index(grid.At(top, col)), above, strip, tag) + w.countStrip(col, height-above, strip, tag)
		width -= strip
		if col += strip; col == w.Cols() {
			col = 0
		}
	}
	if center, inside := w.bounds.Resolve(loc); inside && radius >= 0 {
		n -= oneIf(w.tags[w.index(center)] == tag)
	}
	return n
}

// countStrip counts a tag in a block of cells at most eight wide.
func (w *World) countStrip(corner, height, width int, tag uint8) (n int) {
	const ones, low7, high = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	pattern, inStrip := uint64(tag)*ones, uint64(high)>>((64-8*width)&63)
	for range height {
		// A byte of diff is 0 where the tag matches. Adding 0x7f carries into
		// the high bit of every other byte.
		diff := binary.LittleEndian.Uint64(w.tags[corner:corner+8]) ^ pattern
		n += bits.OnesCount64(inStrip &^ (diff&low7 + low7 | diff))
		corner += w.Cols()
	}
	return n
}

func (w *World) countByVisiting(loc grid.Location, radius int, tag uint8) (n int) {
	for next := range w.bounds.Within(loc, radius) {
		for i := w.top[w.index(next)]; i != 0; i = w.slots[i].under {
			n += oneIf(w.slots[i].tag == tag)
		}
	}
	return n
}
