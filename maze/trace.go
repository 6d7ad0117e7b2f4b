package maze

import (
	"cmp"
	"slices"

	"github.com/gridworld/gridworld/grid"
)

// appendPath appends every cell of the best path that a finished search found.
func (s *astar) appendPath(path Path) (Path, error) {
	if s.best == unknown {
		return path, ErrNoPath
	}
	first, at := len(path), s.goal
	path = append(slices.Grow(path, int(s.best/unit)+1), at)
	for i := s.last; i >= 0; i = s.nodes[i].parent {
		from := s.nodes[i].location()
		if s.bounds.Wraps() {
			path = append(path, from) // Route's legs are single steps
		} else {
			path = s.appendLegBackward(path, from, at)
		}
		at = from
	}
	slices.Reverse(path[first:])
	return path, nil
}

// appendLegBackward appends the cells of a jump, last first, without its end.
// A jump is a sweep and then a straight run, so the run is undone first.
func (s *astar) appendLegBackward(path Path, from, at grid.Location) Path {
	rowStep, colStep := cmp.Compare(from.Row, at.Row), cmp.Compare(from.Col, at.Col)
	rows, cols := (from.Row-at.Row)*rowStep, (from.Col-at.Col)*colStep
	for rows+cols > 0 {
		stepRow, stepCol := rows >= cols, cols >= rows
		if s.moves == Four {
			stepRow, stepCol = cols == 0, cols > 0
		}
		if stepRow {
			at.Row += rowStep
			rows--
		}
		if stepCol {
			at.Col += colStep
			cols--
		}
		path = append(path, at)
	}
	return path
}
