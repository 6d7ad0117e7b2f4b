package maze

import (
	"bytes"
	"encoding/binary"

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
	right            int // how far the cell on the traveller's right is
}

func newBitmaps(rows, cols int) [4]bitmap {
	// Each line of cells is followed by one wall, which is also before the next.
	across, down := cols+1, rows+1
	return [4]bitmap{
		north / 2: newBitmap(cols, rows, rows-1, -1, down, down),
		east / 2:  newBitmap(rows, cols, 0, across, 1, across),
		south / 2: newBitmap(cols, rows, 0, 1, down, -down),
		west / 2:  newBitmap(rows, cols, cols-1, across, -1, -across),
	}
}

func newBitmap(lines, length, corner, rowStep, colStep, right int) bitmap {
	stride := length + 1
	first := stride + 1 // after a line of walls
	b := bitmap{bytes.Repeat([]byte{0xff}, (lines+2)*stride/8+16), first + corner, rowStep, colStep, right}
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

// word returns the bits from p on, the first lowest. At least 57 are good.
func (b *bitmap) word(p int) uint64 {
	i := p >> 3
	return binary.LittleEndian.Uint64(b.bits[i:i+8:i+8]) >> (p & 7)
}
