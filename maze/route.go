package maze

import "github.com/gridworld/gridworld/grid"

// Route returns a shortest path between two cells of anything that has bounds,
// through the cells for which canPass is true. It does not ask about the two
// ends, so an actor can find its way to another:
//
//	path, err := maze.Route(w.Bounds(), a.Location(), prey.Location(), maze.Eight, w.IsEmpty)
//
// It wraps if the bounds do, and asks only about the cells that it looks at. It
// fails with [ErrNoPath], or [ErrBadStart] or [ErrBadGoal] for an end outside.
// Which of several equal paths it returns may change between releases.
func Route(bounds grid.Bounds, start, goal grid.Location, moves Moves, canPass func(grid.Location) bool) (Path, error) {
	if err := checkEnds(bounds, start, goal, bounds.Contains); err != nil {
		return nil, err
	}
	start, _ = bounds.Resolve(start)
	goal, _ = bounds.Resolve(goal)
	enter := func(row, col int) (grid.Location, bool) {
		loc, inside := bounds.Resolve(grid.At(row, col))
		return loc, inside && (loc == start || loc == goal || canPass(loc))
	}
	var s astar
	if err := s.begin(bounds, start, goal, moves); err != nil {
		return nil, err
	}
	for i, ways := s.next(); ways != 0; i, ways = s.next() {
		from, c := s.nodes[i].location(), s.nodes[i].cost
		for h := range heading(8) {
			if ways&h.alone() == 0 {
				continue
			}
			rows, cols := h.step()
			to, open := enter(from.Row+rows, from.Col+cols)
			if open && h.diagonal() && moves == Octile {
				_, byRow := enter(to.Row, from.Col)
				_, byCol := enter(from.Row, to.Col)
				open = byRow && byCol
			}
			switch {
			case open && h.diagonal():
				s.reach(to, c+s.diagonal, i, moves.allowed())
			case open:
				s.reach(to, c+unit, i, moves.allowed())
			}
		}
	}
	return s.appendPath(nil)
}
