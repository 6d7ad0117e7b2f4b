package maze

import (
	"fmt"
	"math"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/axis"
)

// A cost is a length in fixed point, so that equal paths tie exactly.
type cost int64

const (
	unit    cost = 1 << 34
	rootTwo cost = 24296003999 // √2 units
	unknown cost = math.MaxInt64
)

// astar is the bookkeeping of an A* search. Its user takes nodes from next,
// and tells reach where each leads: by jumps in a Finder, by steps in Route.
type astar struct {
	bounds grid.Bounds
	goal   grid.Location
	moves  Moves

	diagonal cost // of one diagonal step
	floor    cost // the estimate at the start, which is bucket 0
	shift    uint // a bucket is 1<<shift wide

	best      cost  // of the best path yet to the goal
	last      int32 // the node before the goal on that path
	bestLimit int   // the first bucket that cannot improve on it

	// A cell's node is index[cell] - stale. Each search raises stale above all
	// that the last one wrote, which empties the index without touching it.
	index []uint32
	stale uint32
	nodes []node
	queue queue
}

type node struct {
	cost     cost // from the start
	row, col int32
	parent   int32
	wanted   headings // the ways on that a best path through here may take
	pending  headings // those not yet tried
}

func (n *node) location() grid.Location { return grid.At(int(n.row), int(n.col)) }

// begin starts a search, reusing the memory of the last on the same bounds.
func (s *astar) begin(bounds grid.Bounds, start, goal grid.Location, moves Moves) error {
	s.bounds, s.goal, s.moves = bounds, goal, moves
	switch moves {
	case Four:
		s.diagonal, s.shift = 2*unit, 35 // estimates grow in twos
	case Eight:
		s.diagonal, s.shift = unit, 34
	case Octile:
		s.diagonal, s.shift = rootTwo, 32
	default:
		return fmt.Errorf("%v is not Four, Eight or Octile", moves)
	}
	if s.index == nil {
		s.index, s.stale = make([]uint32, bounds.Area()), 1
	} else if s.stale > math.MaxUint32-2*grid.MaxCells {
		clear(s.index) // once in four billion nodes
		s.stale = 1
	}
	s.stale += uint32(len(s.nodes))
	s.floor, s.best, s.bestLimit = s.estimate(start), unknown, math.MaxInt
	s.nodes = s.nodes[:0]
	s.queue.reset()
	s.reach(start, 0, -1, moves.allowed())
	return nil
}

// estimate returns the cost from loc to the goal if there were no walls.
func (s *astar) estimate(loc grid.Location) cost {
	rows, cols := s.goal.Row-loc.Row, s.goal.Col-loc.Col
	if s.bounds.Wraps() {
		rows, cols = axis.Offset(0, rows, s.bounds.Rows()), axis.Offset(0, cols, s.bounds.Cols())
	}
	rows, cols = max(rows, -rows), max(cols, -cols)
	return cost(max(rows, cols))*unit + cost(min(rows, cols))*(s.diagonal-unit)
}

// bucket returns the place in the queue of a path that reaches loc at cost c.
func (s *astar) bucket(loc grid.Location, c cost) int {
	return int((c + s.estimate(loc) - s.floor) >> (s.shift & 63))
}

// reach records a path that comes from a node to loc at cost c, and may go on
// in some ways. A path that ties with an earlier one adds its ways to that one's.
func (s *astar) reach(loc grid.Location, c cost, parent int32, ways headings) {
	if loc == s.goal {
		if c < s.best {
			s.best, s.last, s.bestLimit = c, parent, int((c-s.floor+1<<s.shift-1)>>s.shift)
		}
		return
	}
	cell := loc.Row*s.bounds.Cols() + loc.Col
	i := int32(s.index[cell] - s.stale)
	if s.index[cell] < s.stale {
		i = int32(len(s.nodes))
		s.index[cell] = s.stale + uint32(i)
		s.nodes = append(s.nodes, node{c, int32(loc.Row), int32(loc.Col), parent, ways, ways})
	} else if n := &s.nodes[i]; c < n.cost {
		n.cost, n.parent, n.wanted, n.pending = c, parent, ways, ways
	} else if fresh := ways &^ n.wanted; c == n.cost && fresh != 0 {
		n.wanted, n.pending = n.wanted|fresh, n.pending|fresh
	} else {
		return
	}
	s.queue.push(i, s.bucket(loc, c))
}

// next returns a node and the ways on that it has yet to try, or no ways once
// nothing in the queue could improve on the best path. An octile bucket is not
// sorted, so a node may come again at a lower cost.
func (s *astar) next() (int32, headings) {
	for {
		i, ok := s.queue.pop(s.bestLimit)
		if !ok {
			return 0, 0
		}
		if ways := s.nodes[i].pending; ways != 0 {
			s.nodes[i].pending = 0
			return i, ways
		}
	}
}
