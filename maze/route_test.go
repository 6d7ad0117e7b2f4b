package maze_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

func level(grid.Location) int { return 1 }

// A bill is the exact cost of a path.
type bill struct {
	plain, rootTwos int64
	diagonals       int // counted only with Eight
}

func (b bill) plus(c bill) bill {
	return bill{b.plain + c.plain, b.rootTwos + c.rootTwos, b.diagonals + c.diagonals}
}

func (b bill) total() float64 { return float64(b.plain) + math.Sqrt2*float64(b.rootTwos) }

func (b bill) less(c bill) bool {
	return b.total() < c.total() || b.total() == c.total() && b.diagonals < c.diagonals
}

// A land is terrain with prices and goals, and its rules written plainly.
type land struct {
	prices *grid.Grid[int]
	goals  []grid.Location
	moves  maze.Moves
}

func randomLand(seed, goals int) land {
	random := rand.New(rand.NewPCG(uint64(seed), 3))
	side := []int{2, 4, 12}[random.IntN(3)]
	bounds := Must(grid.NewBounds(1+random.IntN(side), 1+random.IntN(side)))
	if random.IntN(2) == 0 {
		bounds = bounds.Wrapped()
	}
	l := land{prices: grid.Over[int](bounds), moves: allMoves[seed%3]}
	walls, dearest := random.IntN(50), []int{1, 1, 3, 20, 1e6}[random.IntN(5)]
	for loc := range bounds.Locations() {
		l.prices.Set(loc, 1+random.IntN(dearest))
		if random.IntN(100) < walls {
			l.prices.Set(loc, -random.IntN(2))
		}
	}
	for range goals {
		l.goals = append(l.goals, grid.At(random.IntN(bounds.Rows()), random.IntN(bounds.Cols())))
	}
	return l
}

// enter returns the cell that loc names, and its price, or 0 if it is shut.
func (l land) enter(loc grid.Location) (grid.Location, int64) {
	loc, inside := l.prices.Bounds().Resolve(loc)
	switch {
	case !inside:
		return loc, 0
	case slices.Contains(l.goals, loc):
		return loc, int64(max(1, l.prices.At(loc)))
	}
	return loc, int64(max(0, l.prices.At(loc)))
}

// steps yields the legal steps from a cell, from north clockwise.
func (l land) steps(from grid.Location) func(func(grid.Location, bill) bool) {
	return func(yield func(grid.Location, bill) bool) {
		for d := range grid.Compass() {
			to, price := l.enter(from.Adjacent(d))
			_, left := l.enter(from.Adjacent(d + grid.HalfLeft))
			_, right := l.enter(from.Adjacent(d + grid.HalfRight))
			var fare bill
			switch {
			case d%grid.Right == 0:
				fare = bill{plain: price}
			case l.moves == maze.Eight:
				fare = bill{plain: price, diagonals: 1}
			case l.moves == maze.Octile && left > 0 && right > 0:
				fare = bill{rootTwos: price}
			}
			if fare.total() > 0 && !yield(to, fare) {
				return
			}
		}
	}
}

// bills improves every cell's way to a goal until none can be improved.
func (l land) bills() map[grid.Location]bill {
	best := map[grid.Location]bill{}
	for _, goal := range l.goals {
		best[goal] = bill{}
	}
	for improved := true; improved; {
		improved = false
		for from := range l.prices.Bounds().Locations() {
			for to, fare := range l.steps(from) {
				rest, leads := best[to]
				if old, known := best[from]; leads && (!known || fare.plus(rest).less(old)) {
					best[from], improved = fare.plus(rest), true
				}
			}
		}
	}
	return best
}

// charge returns the cost of a path, which must be legal.
func (l land) charge(t *testing.T, path maze.Path) (sum bill) {
	for i := 1; i < len(path); i++ {
		var least bill // in a narrow ring, two headings can lead to one cell
		for to, fare := range l.steps(path[i-1]) {
			if to == path[i] && (least == bill{} || fare.less(least)) {
				least = fare
			}
		}
		if least == (bill{}) {
			t.Fatalf("%v: illegal step from %v to %v", l.moves, path[i-1], path[i])
		}
		sum = sum.plus(least)
	}
	return sum
}

func TestCheapestAgreesWithBruteForce(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range 900 {
		l := randomLand(seed, 1)
		bounds, goal, bills := l.prices.Bounds(), l.goals[0], l.bills()
		for start := range bounds.Locations() {
			path, err := maze.Cheapest(bounds, start, goal, l.moves, l.prices.At)
			want, reachable := bills[start]
			outcomes[reachable]++
			if !reachable && errors.Is(err, maze.ErrNoPath) {
				continue
			}
			if !reachable || err != nil || path[0] != start || path[len(path)-1] != goal || l.charge(t, path) != want {
				t.Fatalf("seed %d, from %v: got %v, %v; want %+v, %v", seed, start, path, err, want, reachable)
			}
			if slices.Max(l.prices.Cells()) <= 1 {
				route := Must(maze.Route(bounds, start, goal, l.moves, func(loc grid.Location) bool { return l.prices.At(loc) > 0 }))
				Equal(t, fmt.Sprint("seed ", seed, ": Route"), slices.Equal(route, path), true)
			}
		}
	}
	Equal(t, "both outcomes were tried", min(outcomes[true], outcomes[false]) > 500, true)
}

func TestRouteGoesStraight(t *testing.T) {
	bounds, open := Must(grid.NewBounds(21, 21)), func(grid.Location) bool { return true }
	for d := range grid.Compass() {
		want := maze.Path{grid.At(10, 10)}
		for i := range 8 {
			want = append(want, want[i].Adjacent(d))
		}
		Equal(t, "path", Must(maze.Route(bounds, want[0], want[8], maze.Eight, open)), want)
	}
}

func TestRouteDoesNotAskAboutItsEnds(t *testing.T) {
	bounds, start, goal := Must(grid.NewBounds(3, 5)).Wrapped(), grid.At(0, 0), grid.At(1, 2)
	for _, moves := range allMoves {
		path := Must(maze.Route(bounds, grid.At(-3, 5), grid.At(4, -3), moves, func(loc grid.Location) bool {
			Equal(t, "asked about an end", loc == start || loc == goal, false)
			return true
		}))
		Equal(t, "ends", maze.Path{path[0], path[len(path)-1]}, maze.Path{start, goal})
	}
}

func TestCheapestRefusesBadInput(t *testing.T) {
	bounds, inside, outside := Must(grid.NewBounds(2, 3)), grid.At(0, 0), grid.At(2, 0)
	_, err := maze.Cheapest(bounds, outside, inside, maze.Four, level)
	Fails(t, err, "bad start: (2, 0) is outside the 2×3")
	_, err = maze.Cheapest(bounds, inside, outside, maze.Four, level)
	Fails(t, err, "bad goal: (2, 0) is outside the 2×3")
	_, err = maze.Cheapest(grid.Bounds{}, inside, inside, maze.Four, level)
	Fails(t, err, "bad start")
	_, err = maze.Cheapest(bounds, inside, inside, -1, level)
	Fails(t, err, "Moves(-1) is not Four, Eight or Octile")
}

func TestCostsHaveALimit(t *testing.T) {
	const tooDear = "more than the limit of 10000000000"
	start := grid.At(0, 0)
	for _, moves := range allMoves {
		along := func(steps int, cost func(grid.Location) int) (cheapest, distances error) {
			bounds, goal := Must(grid.NewBounds(1, steps+1)), grid.At(0, steps)
			_, cheapest = maze.Cheapest(bounds, start, goal, moves, cost)
			_, distances = maze.Distances(bounds, []grid.Location{goal}, moves, cost)
			return cheapest, distances
		}
		cheapest, distances := along(10, func(grid.Location) int { return 1e9 })
		OK(t, cheapest, distances)
		for _, price := range []int{1e9, math.MaxInt} {
			cheapest, distances = along(11, func(grid.Location) int { return price })
			Fails(t, cheapest, tooDear)
			Fails(t, distances, tooDear)
		}
		cheapest, _ = along(20, func(loc grid.Location) int { return min(1, 19-loc.Col) * math.MaxInt })
		Equal(t, "a wall beyond the limit", errors.Is(cheapest, maze.ErrNoPath), true)

		// A dear cell that no best path enters does no harm.
		bounds, goal := Must(grid.NewBounds(3, 3)), grid.At(2, 2)
		pit := func(loc grid.Location) int {
			if loc == grid.At(1, 1) {
				return math.MaxInt
			}
			return 1
		}
		path := Must(maze.Cheapest(bounds, start, goal, moves, pit))
		Equal(t, "through the pit", slices.Contains(path, grid.At(1, 1)), false)
		far, _ := Must(maze.Distances(bounds, []grid.Location{goal}, moves, pit)).At(start)
		Equal(t, "round the pit", math.Abs(far-path.Cost(moves)) < 1e-12, true)
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestASmallQueryOfAHugeWorldIsSmall(t *testing.T) {
	for _, size := range [][2]int{{3000, 3000}, {8192, 8192}, {1, grid.MaxCells}, {grid.MaxCells, 1}} {
		bounds := Must(grid.NewBounds(size[0], size[1])).Wrapped()
		start, goal := grid.At(-2, -2), grid.At(3, 3)
		for _, moves := range allMoves {
			asked := 0
			room := func(loc grid.Location) int { asked++; return 6 - bounds.Distance(loc, goal) }
			dearGoal := func(loc grid.Location) int { asked++; return max(1, 1000-1000*bounds.Distance(loc, goal)) }
			for name, query := range map[string]func(){
				"Route": func() {
					Must(maze.Route(bounds, start, goal, moves, func(grid.Location) bool { asked++; return true }))
				},
				"Cheapest":  func() { Must(maze.Cheapest(bounds, start, goal, moves, dearGoal)) },
				"Distances": func() { Must(maze.Distances(bounds, []grid.Location{goal}, moves, room)) },
			} {
				asked = 0
				if bytes := allocated(query); bytes > 80<<10 || asked > 1000 {
					t.Errorf("%s, %v on %v: %d bytes and %d questions", name, moves, size, bytes, asked)
				}
			}
		}
	}
}
