package maze

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/text"
)

// Load reads the maze file at path, as [Read] does.
func Load(path string) (*Maze, error) { return text.Load(path, Read) }

// Parse reads a maze from a string, as [Read] does.
func Parse(maze string) (*Maze, error) { return Read(strings.NewReader(maze), "maze") }

// Read reads a maze file of at most 128 MiB. The content tells which form it has:
//
//   - a matrix of 0 and 1, also as pasted from a spreadsheet or from source code;
//   - a picture of # and ., with an optional S and E;
//   - a Moving AI map, in which water is a wall.
//
// An error gives name, the line and the cause.
func Read(r io.Reader, name string) (*Maze, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	head, title := f.Head(3), 0
	if !isMapHeader(head[0].Text) && !opensSource(head[0].Text) && text.IsTitle(head[0].Text, head[1].Text, "018#.SE") {
		head, title = head[1:], head[0].Number
	}
	switch first := head[0].Text; {
	case first == "":
		return nil, f.Errorf(title, "the file has no maze in it")
	case isMapHeader(first):
		return readMap(f, title)
	case isPicture(first) && !opensSource(first):
		return readPicture(f, title)
	}
	return readMatrix(f, title)
}

// A sketch collects the rows of a maze whose size is not yet known.
type sketch struct {
	walls      []bool
	rows, cols int
	firstLine  int
}

// next returns the location of the cell that add will add.
func (s *sketch) next() grid.Location { return grid.At(s.rows, len(s.walls)-s.rows*s.cols) }

func (s *sketch) add(wall bool) error {
	if len(s.walls) == grid.MaxCells {
		return fmt.Errorf("the maze is too large: %w", grid.ErrSize)
	}
	s.walls = append(s.walls, wall)
	return nil
}

// endRow closes the row in hand, if it has any cells.
func (s *sketch) endRow(line int) error {
	switch width := s.next().Col; {
	case width == 0:
		return nil
	case s.rows == 0:
		s.cols, s.firstLine = width, line
	case width != s.cols:
		return fmt.Errorf("this row has %d cells, but the row on line %d has %d", width, s.firstLine, s.cols)
	}
	s.rows++
	return nil
}

func (s *sketch) maze() (*Maze, error) {
	if s.rows == 0 {
		return nil, errors.New("the file has no maze in it")
	}
	m, err := Empty(s.rows, s.cols)
	if err != nil {
		return nil, err
	}
	for i, wall := range s.walls {
		if wall {
			m.SetWall(grid.At(i/s.cols, i%s.cols), true)
		}
	}
	return m, nil
}
