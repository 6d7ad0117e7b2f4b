package maze

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/gridworld/gridworld/grid"
)

// A bitmap holds the walls, one bit a cell, turned so that travel in one
// direction runs up consecutive bits. A maze keeps one for each of the four
// straight directions, so a single scan serves them all. Walls surround the
// cells, and no scan needs to check for an edge.
type bitmap struct {
	bits             []byte
	origin           int // the position of cell (0, 0)
	rowStep, colStep int // how far the next row and the next column are
	right            int // how many bytes away the line on the traveller's right is
}

func newBitmaps(rows, cols int) [4]bitmap {
	across, down := lineBits(cols), lineBits(rows)
	return [4]bitmap{
		north / 2: newBitmap(cols, rows, rows-1, -1, down, down),
		east / 2:  newBitmap(rows, cols, 0, across, 1, across),
		south / 2: newBitmap(cols, rows, 0, 1, down, -down),
		west / 2:  newBitmap(rows, cols, cols-1, across, -1, -across),
	}
}

// lineBits returns the room for a line of cells. Walls fill it out to whole
// bytes, and there is at least one, which is also before the next line.
func lineBits(cells int) int { return cells&^7 + 8 }

func newBitmap(lines, length, corner, rowStep, colStep, right int) bitmap {
	stride := lineBits(length)
	first := stride + 8 // after a line of walls
	b := bitmap{bytes.Repeat([]byte{0xff}, (lines+2)*stride/8+16), first + corner, rowStep, colStep, right / 8}
	for line := range lines {
		for p := first + line*stride; p < first+line*stride+length; p++ {
			b.set(p, false)
		}
	}
	return b
}

func (b *bitmap) position(loc grid.Location) int {
	return b.origin + loc.Row*b.rowStep + loc.Col*b.colStep
}

func (b *bitmap) has(p int) bool { return b.bits[p>>3]>>(p&7)&1 != 0 }

func (b *bitmap) set(p int, wall bool) {
	b.bits[p>>3] &^= 1 << (p & 7)
	if wall {
		b.bits[p>>3] |= 1 << (p & 7)
	}
}

// word returns the 64 bits from byte i on, the first lowest.
func (b *bitmap) word(i int) uint64 { return binary.LittleEndian.Uint64(b.bits[i : i+8 : i+8]) }

// openAfter counts the open cells that follow position p, up to a limit.
func (b *bitmap) openAfter(p, limit int) int {
	for n := 0; n < limit; n += 56 {
		if walls := b.word((p+n+1)>>3) >> ((p + 1) & 7); walls != 0 {
			return min(limit, n+bits.TrailingZeros64(walls))
		}
	}
	return limit
}
