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
	path = append(slices.Grow(path, int(s.best/s.straight)+1), at)
	for i := s.last; i != 0; i = s.nodes[i].parent {
		// A jump is a sweep and then a straight run, so the run is undone first.
		from := s.nodes[i].location()
		rows, cols := at.Row-from.Row, at.Col-from.Col
		bend := grid.At(at.Row, from.Col)
		if s.moves != Four {
			swept := min(max(rows, -rows), max(cols, -cols))
			bend = grid.At(from.Row+max(-swept, min(rows, swept)), from.Col+max(-swept, min(cols, swept)))
		}
		path, at = appendLine(appendLine(path, at, bend), bend, from), from
	}
	slices.Reverse(path[first:])
	return path, nil
}

// appendLine appends the cells after one, up to another in line with it.
func appendLine(path Path, at, end grid.Location) Path {
	rows, cols := cmp.Compare(end.Row, at.Row), cmp.Compare(end.Col, at.Col)
	for at != end {
		at = grid.At(at.Row+rows, at.Col+cols)
		path = append(path, at)
	}
	return path
}
