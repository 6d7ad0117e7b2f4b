package grid

import "fmt"

// savedGrid is a Grid in a saved run.
type savedGrid[T any] struct {
	Bounds Bounds
	Cells  []T
}

func (s *savedGrid[T]) From(g *Grid[T]) error {
	*s = savedGrid[T]{g.bounds, g.cells}
	return nil
}

func (s *savedGrid[T]) To(g *Grid[T]) error {
	if _, err := NewBounds(s.Bounds.rows, s.Bounds.cols); err != nil && s.Bounds != (Bounds{}) {
		return err
	}
	if len(s.Cells) != s.Bounds.Area() {
		return fmt.Errorf("a %d×%d grid cannot have %d values", s.Bounds.rows, s.Bounds.cols, len(s.Cells))
	}
	*g = Grid[T]{bounds: s.Bounds, cells: s.Cells}
	return nil
}
