package peers

import (
	"fmt"
	"math"
	"testing"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

// BenchmarkCheapest races gruid's A*, with a warm PathRange, over 256×256 cells
// that cost 1 to 5, a tenth of them walls. A trip is near or far.
func BenchmarkCheapest(b *testing.B) {
	for _, moves := range []maze.Moves{maze.Four, maze.Eight, maze.Octile} {
		for _, reach := range []int{10, 100} {
			b.Run(fmt.Sprint(moves, "/", reach), func(b *testing.B) {
				h := newHills(moves, reach)
				h.checkCosts(b)
				var ours, ratios []float64
				for b.Loop() {
					our := timeEach(h.trips, func(t trip) { h.ours(t) })
					ours, ratios = append(ours, our), append(ratios, timeEach(h.trips, func(t trip) { h.theirs(t) })/our)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(testkit.Median(ours), "µs/query")
				b.ReportMetric(testkit.Median(ratios), "×faster")
			})
		}
	}
}

func TestEqualCostsOverTerrain(t *testing.T) {
	for _, moves := range []maze.Moves{maze.Four, maze.Eight, maze.Octile} {
		newHills(moves, 40).checkCosts(t)
	}
}

type trip struct{ start, goal grid.Location }

// hills is terrain with prices. Its methods with capitals are for gruid.
type hills struct {
	terrain
	moves     maze.Moves
	bounds    grid.Bounds
	prices    []int
	trips     []trip
	pathRange *paths.PathRange
	around    paths.Neighbors
}

func newHills(moves maze.Moves, reach int) *hills {
	const side = 256
	m := testkit.Must(maze.Rocks(side, side, 1, 0.1))
	h := &hills{terrain: terrain{width: side, height: side}, moves: moves, bounds: m.Bounds()}
	h.pathRange = paths.NewPathRange(gruid.NewRange(0, 0, side, side))
	for loc := range h.bounds.Locations() {
		price := 0
		if m.IsOpen(loc) {
			price = 1 + (loc.Row/5*(loc.Col/7)+loc.Row/3)%5
		}
		h.open, h.prices = append(h.open, price > 0), append(h.prices, price)
	}
	for i := 0; len(h.trips) < 2000/reach; i++ {
		start := grid.At(i*37%(side-reach), i*53%(side-reach))
		if goal := grid.At(start.Row+i*7%reach, start.Col+reach); m.IsOpen(start) && m.IsOpen(goal) {
			if _, err := m.Shortest(start, goal, moves); err == nil {
				h.trips = append(h.trips, trip{start, goal})
			}
		}
	}
	return h
}

func (h *hills) price(loc grid.Location) int { return h.prices[loc.Row*h.width+loc.Col] }

func (h *hills) ours(t trip) maze.Path {
	return testkit.Must(maze.Cheapest(h.bounds, t.start, t.goal, h.moves, h.price))
}

func (h *hills) theirs(t trip) []gruid.Point {
	return h.pathRange.AstarPath(h, gruid.Point{X: t.start.Col, Y: t.start.Row}, gruid.Point{X: t.goal.Col, Y: t.goal.Row})
}

func (h *hills) checkCosts(t testing.TB) {
	total := func(path maze.Path) (sum float64) {
		for i := 1; i < len(path); i++ {
			sum += path[i-1:i+1].Cost(h.moves) * float64(h.price(path[i]))
		}
		return sum
	}
	for _, trip := range h.trips {
		if our, their := total(h.ours(trip)), total(pathOf(h.theirs(trip))); math.Abs(our-their) > 0.01 {
			t.Errorf("%v, %v: our path costs %v and gruid's %v", h.moves, trip, our, their)
		}
	}
}

func (h *hills) Neighbors(p gruid.Point) []gruid.Point {
	switch h.moves {
	case maze.Four:
		return h.around.Cardinal(p, h.passable)
	case maze.Eight:
		return h.around.All(p, h.passable)
	}
	return h.terrain.Neighbors(p)
}

func (h *hills) Cost(p, q gruid.Point) int {
	if h.moves == maze.Octile {
		return h.prices[q.Y*h.width+q.X] * h.terrain.Cost(p, q)
	}
	return h.prices[q.Y*h.width+q.X]
}

func (h *hills) Estimation(p, q gruid.Point) int {
	switch h.moves {
	case maze.Four:
		return paths.DistanceManhattan(p, q)
	case maze.Eight:
		return paths.DistanceChebyshev(p, q)
	}
	return h.terrain.Estimation(p, q)
}
