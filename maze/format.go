package maze

import (
	"bytes"

	"github.com/gridworld/gridworld/grid"
)

// Matrix returns the maze as lines of 0 and 1 split by spaces, with 8 along
// path, which may be nil. [Parse] reads it back.
func (m *Maze) Matrix(path Path) string {
	cols := m.bounds.Cols()
	text := bytes.Repeat([]byte("0 "), m.bounds.Area())
	for loc := range m.bounds.Locations() {
		at := 2 * (loc.Row*cols + loc.Col)
		if m.blocked(loc) {
			text[at] = '1'
		}
		if loc.Col == cols-1 {
			text[at+1] = '\n'
		}
	}
	for _, loc := range path {
		if m.bounds.Contains(loc) {
			text[2*(loc.Row*cols+loc.Col)] = '8'
		}
	}
	return string(text)
}

// String returns the maze as a picture of # and ., with S and E at its
// [Maze.Ends] if they are open. [Parse] reads it back.
func (m *Maze) String() string {
	text := make([]byte, 0, m.bounds.Area()+m.bounds.Rows())
	for loc := range m.bounds.Locations() {
		text = append(text, m.glyph(loc))
		if loc.Col == m.bounds.Cols()-1 {
			text = append(text, '\n')
		}
	}
	return string(text)
}

func (m *Maze) glyph(loc grid.Location) byte {
	switch {
	case m.blocked(loc):
		return '#'
	case loc == m.start:
		return 'S'
	case loc == m.goal:
		return 'E'
	}
	return '.'
}
