package maze

import (
	"fmt"

	"github.com/gridworld/gridworld/grid"
)

// maxCost is the most that a path may cost, so that it fits in a label.
const maxCost = 10_000_000_000

var errTooDear = fmt.Errorf("a path would cost more than the limit of %d", int64(maxCost))

// A tariff is the cost of a step into a cell whose price is 1.
type tariff struct{ straight, diagonal cost }

var tariffs = [...]tariff{
	Four: {grid.MaxCells, 2 * grid.MaxCells},
	// The diagonals of a path add up to less than a step, so they only break ties.
	Eight: {grid.MaxCells, grid.MaxCells + 1},
	// This ratio is √2 to 16 places.
	Octile: {93222358, 131836323},
}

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
}

func (s *survey) begin(bounds grid.Bounds, moves Moves, price func(grid.Location) int) error {
	if err := moves.check(); err != nil {
		return err
	}
	s.bounds, s.moves, s.price, s.tariff = bounds, moves, price, tariffs[moves]
	s.tooDear, s.labels = (maxCost+1)*s.straight, newChart(bounds.Area())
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

// exits returns the headings that the moves allow from a cell, whatever is at
// the other end.
func (s *survey) exits(from grid.Location) headings {
	ways := s.moves.allowed()
	if s.moves == Octile {
		for h := north; h <= west; h += 2 {
			if side, inside := neighbor(s.bounds, from, h); !inside || s.priceOf(side) == 0 {
				ways &^= h.turn(-1).alone() | h.turn(+1).alone()
			}
		}
	}
	return ways
}

// fare returns the cost of a step into a cell of some price.
func (t tariff) fare(h heading, price cost) cost {
	if h.diagonal() {
		return price*(t.diagonal-t.tieBreak()) + t.tieBreak()
	}
	return price * t.straight
}

// tieBreak is the part of a diagonal's cost that does not grow with the price.
func (t tariff) tieBreak() cost {
	if t == tariffs[Eight] {
		return 1
	}
	return 0
}
