package maze

import (
	"fmt"

	"github.com/gridworld/gridworld/grid"
)

// maxCost is the most that a path may cost, so that it fits in a label.
const maxCost = 10_000_000_000

var errTooDear = fmt.Errorf("a path would cost more than the limit of %d", int64(maxCost))

// A survey is the search behind Route, Cheapest and Distances. It goes out cell
// by cell from its origins, cheapest first, over ground that it learns by asking.
type survey struct {
	bounds grid.Bounds
	moves  Moves
	price  func(grid.Location) int
	tariff
	tooDear cost // stands for every cost above maxCost

	labels   chart
	frontier frontier

	inland  []step  // the steps from any cell that is not on an edge
	scratch [8]step // those from the last cell that had others
}

// A step leads to a neighbour.
type step struct {
	rows, cols, cells int // the changes of row, column and cell number
	back              heading
}

func (st *step) from(loc grid.Location) grid.Location {
	return grid.At(loc.Row+st.rows, loc.Col+st.cols)
}

func (s *survey) begin(bounds grid.Bounds, moves Moves, price func(grid.Location) int) error {
	if err := moves.check(); err != nil {
		return err
	}
	s.bounds, s.moves, s.price, s.tariff = bounds, moves, price, tariffs[moves]
	s.tooDear, s.labels = (maxCost+1)*s.straight, newChart(bounds.Area())
	s.inland = s.appendSteps(make([]step, 0, 8), grid.At(1, 1), moves.allowed())
	return nil
}

func cellNumber(bounds grid.Bounds, loc grid.Location) uint {
	return uint(loc.Row*bounds.Cols() + loc.Col)
}

// neighbor returns the cell one step from loc, if there is one.
func neighbor(bounds grid.Bounds, loc grid.Location, h heading) (grid.Location, bool) {
	rows, cols := h.step()
	return bounds.Resolve(grid.At(loc.Row+rows, loc.Col+cols))
}

// priceOf returns the price of entering a cell, which is 0 for a wall. An
// origin is never a wall.
func (s *survey) priceOf(loc grid.Location) cost {
	price := cost(s.price(loc))
	if price < 1 && s.labels.get(cellNumber(s.bounds, loc)).cost() == 0 {
		return 1
	}
	return max(0, min(price, maxCost+1))
}

// isInland reports whether a cell is on no edge.
func (s *survey) isInland(loc grid.Location) bool {
	return 0 < loc.Row && loc.Row < s.bounds.Rows()-1 && 0 < loc.Col && loc.Col < s.bounds.Cols()-1
}

// exits returns the steps that the moves allow from a cell, whatever is at the
// other end, from north clockwise. They are good until the next call.
func (s *survey) exits(from grid.Location) []step {
	ways := s.moves.allowed()
	if s.moves == Octile {
		for h := north; h <= west; h += 2 {
			if side, inside := neighbor(s.bounds, from, h); !inside || s.priceOf(side) == 0 {
				ways &^= h.turn(-1).alone() | h.turn(+1).alone()
			}
		}
	}
	if ways == s.moves.allowed() && s.isInland(from) {
		return s.inland
	}
	return s.appendSteps(s.scratch[:0], from, ways)
}

func (s *survey) appendSteps(steps []step, from grid.Location, ways headings) []step {
	for h := range ways.all() {
		if to, inside := neighbor(s.bounds, from, h); inside {
			rows, cols := to.Row-from.Row, to.Col-from.Col
			steps = append(steps, step{rows, cols, rows*s.bounds.Cols() + cols, h.turn(4)})
		}
	}
	return steps
}
