package maze

import "github.com/gridworld/gridworld/grid"

// A cellSet has a bit for each cell in row-major order, the lowest bit first.
type cellSet []byte

func (set cellSet) has(cell uint) bool { return set[cell/8]>>(cell%8)&1 != 0 }
func (set cellSet) add(cell uint)      { set[cell/8] |= 1 << (cell % 8) }

// marks is a set of cells. Its pages are made as they are first touched, so a
// short search of a huge maze needs little memory.
type marks struct {
	cols  int
	pages []*[pageCells / 64]uint64
}

const pageCells = 1 << 13

func newMarks(bounds grid.Bounds) marks {
	return marks{bounds.Cols(), make([]*[pageCells / 64]uint64, bounds.Area()/pageCells+1)}
}

func (m *marks) has(loc grid.Location) bool {
	cell := uint(loc.Row*m.cols + loc.Col)
	page := m.pages[cell/pageCells]
	return page != nil && page[cell%pageCells/64]>>(cell%64)&1 != 0
}

func (m *marks) add(loc grid.Location) {
	cell := uint(loc.Row*m.cols + loc.Col)
	if m.pages[cell/pageCells] == nil {
		m.pages[cell/pageCells] = new([pageCells / 64]uint64)
	}
	m.pages[cell/pageCells][cell%pageCells/64] |= 1 << (cell % 64)
}
