package maze

import (
	"math/bits"

	"github.com/gridworld/gridworld/grid"
)

// A frontier hands out cells in ascending order of key, and the newest first
// among equals. No key may be less than the last one handed out.
//
// It is a radix heap. A cell waits in the pile for the highest bit in which its
// key differs from the last, so its speed does not depend on the size of keys.
type frontier struct {
	last   cost
	piles  [64][]lead // pile 0 has the keys that equal last
	filled uint64     // bit i is set if pile i, above 0, has leads
}

// A lead is a cell that waits to be searched from.
type lead struct {
	key      cost
	row, col int32
}

func (l lead) location() grid.Location { return grid.At(int(l.row), int(l.col)) }

func (f *frontier) push(loc grid.Location, key cost) {
	i := bits.Len64(uint64(key^f.last)) & 63
	if cap(f.piles[i]) == 0 {
		f.piles[i] = make([]lead, 0, 16)
	}
	f.piles[i] = append(f.piles[i], lead{key, int32(loc.Row), int32(loc.Col)})
	f.filled |= 1 << i
}

func (f *frontier) pop() (next lead, ok bool) {
	if len(f.piles[0]) == 0 && !f.advance() {
		return lead{}, false
	}
	top := len(f.piles[0]) - 1
	next, f.piles[0] = f.piles[0][top], f.piles[0][:top]
	return next, true
}

// popAll returns all the leads with the least key, or none if there are none
// left. They are good until the next pop, if only greater keys are pushed.
func (f *frontier) popAll() (leads []lead) {
	if len(f.piles[0]) > 0 || f.advance() {
		leads, f.piles[0] = f.piles[0], f.piles[0][:0]
	}
	return leads
}

// advance fills pile 0 with the least keys, and reports whether there are any.
func (f *frontier) advance() bool {
	if f.filled &^= 1; f.filled == 0 {
		return false
	}
	i := bits.TrailingZeros64(f.filled)
	f.filled &^= 1 << i
	pile := f.piles[i]
	least, most := pile[0].key, pile[0].key
	for _, l := range pile {
		least, most = min(least, l.key), max(most, l.key)
	}
	f.last = least
	if least == most {
		f.piles[0], f.piles[i] = pile, f.piles[0]
		return true
	}
	f.piles[i] = pile[:0]
	for _, l := range pile {
		f.push(l.location(), l.key)
	}
	return true
}
