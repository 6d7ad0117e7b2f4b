package maze_test

import (
	"container/heap"
	"errors"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

var allMoves = []maze.Moves{maze.Four, maze.Eight, maze.Octile}

// A terrain is the rules of movement, written plainly.
type terrain struct {
	bounds grid.Bounds
	isOpen func(grid.Location) bool
	moves  maze.Moves
}

// steps returns where one step from a cell can lead, and the cost.
func (tr terrain) steps(from grid.Location) map[grid.Location]float64 {
	open := func(rows, cols int) (grid.Location, bool) {
		loc, inside := tr.bounds.Resolve(grid.At(from.Row+rows, from.Col+cols))
		return loc, inside && tr.isOpen(loc)
	}
	costs := map[grid.Location]float64{}
	for rows := -1; rows <= 1; rows++ {
		for cols := -1; cols <= 1; cols++ {
			to, ok := open(rows, cols)
			_, byRow := open(rows, 0)
			_, byCol := open(0, cols)
			switch {
			case !ok || to == from:
			case rows == 0 || cols == 0 || tr.moves == maze.Eight:
				costs[to] = 1
			case tr.moves == maze.Octile && byRow && byCol && costs[to] == 0:
				costs[to] = math.Sqrt2
			}
		}
	}
	return costs
}

type visit struct {
	loc  grid.Location
	cost float64
}

type frontier []visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(visit)) }
func (f *frontier) Pop() (v any)      { v, *f = (*f)[len(*f)-1], (*f)[:len(*f)-1]; return v }

func (tr terrain) dijkstra(start grid.Location) map[grid.Location]float64 {
	costs := map[grid.Location]float64{}
	for f := (frontier{{start, 0}}); len(f) > 0; {
		v := heap.Pop(&f).(visit)
		if _, done := costs[v.loc]; done {
			continue
		}
		costs[v.loc] = v.cost
		for to, cost := range tr.steps(v.loc) {
			heap.Push(&f, visit{to, v.cost + cost})
		}
	}
	return costs
}

func (tr terrain) check(t *testing.T, costs map[grid.Location]float64, start, goal grid.Location, path maze.Path, err error) {
	t.Helper()
	want, reachable := costs[goal]
	if !reachable {
		if !errors.Is(err, maze.ErrNoPath) {
			t.Fatalf("%v from %v to %v: got %v, %v; want no path", tr.moves, start, goal, path, err)
		}
		return
	}
	if err != nil || path[0] != start || path[len(path)-1] != goal || math.Abs(path.Cost(tr.moves)-want) > 1e-9 {
		t.Fatalf("%v from %v to %v: got %v, %v; want a cost of %v", tr.moves, start, goal, path, err, want)
	}
	for i := 1; i < len(path); i++ {
		if tr.steps(path[i-1])[path[i]] == 0 {
			t.Fatalf("%v: illegal step from %v to %v", tr.moves, path[i-1], path[i])
		}
	}
}

func TestShortestAgreesWithDijkstra(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := [][2]int{{1, 1}, {1, 130}, {130, 1}, {2, 2}, {5, 63}, {6, 64}, {7, 65}, {4, 129}, {63, 5}, {64, 3}, {65, 9}, {129, 4}, {3, 56}, {57, 3}, {24, 31}, {9, 9}}
	for _, size := range sizes {
		for _, density := range []float64{0, 0.01, 0.1, 0.25, 0.4, 0.55} {
			m := Must(maze.Rocks(size[0], size[1], random.Uint64(), density))
			finder := maze.NewFinder(m)
			anywhere := func() grid.Location { return grid.At(random.IntN(size[0]), random.IntN(size[1])) }
			for round := range 6 {
				for range 3 {
					m.SetWall(anywhere(), random.Float64() < density)
				}
				start := anywhere()
				m.SetWall(start, false)
				tr := terrain{m.Bounds(), m.IsOpen, allMoves[round%3]}
				costs := tr.dijkstra(start)
				for range 15 {
					if goal := anywhere(); m.IsOpen(goal) {
						path, err := finder.AppendShortest(nil, start, goal, tr.moves)
						tr.check(t, costs, start, goal, path, err)
						path, err = maze.Route(m.Bounds(), start, goal, tr.moves, m.IsOpen)
						tr.check(t, costs, start, goal, path, err)
					}
				}
			}
		}
	}
}

func TestShortestInCarvedMazes(t *testing.T) {
	for seed, loops := range []float64{0, 0.02, 0.2, 0.7} {
		m := Must(maze.Carve(21, 30, uint64(seed), loops))
		for _, moves := range allMoves {
			tr, start := terrain{m.Bounds(), m.IsOpen, moves}, grid.At(10, 14)
			costs := tr.dijkstra(start)
			for goal := range costs {
				path, err := m.Shortest(start, goal, moves)
				tr.check(t, costs, start, goal, path, err)
			}
		}
	}
}

// These mazes are large enough for long runs, and for the fill from the goal.
func TestShortestInLargeMazes(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range 90 {
		random := rand.New(rand.NewPCG(uint64(seed), 4))
		m := Must(maze.Rocks(90+seed%9, 120+seed%17, uint64(seed), []float64{0, 0.002, 0.02, 0.1, 0.3}[seed%5]))
		anywhere := func() grid.Location { return grid.At(random.IntN(m.Bounds().Rows()), random.IntN(m.Bounds().Cols())) }
		goal, radius, moves := anywhere(), 1+random.IntN(9), allMoves[seed%3]
		for loc := range m.Bounds().Within(goal, radius) { // a ring, square or with corners to squeeze past
			rows, cols := loc.Row-goal.Row, loc.Col-goal.Col
			if seed%2 == 0 && loc.Distance(goal) == radius || seed%2 == 1 && max(rows, -rows)+max(cols, -cols) == radius {
				m.SetWall(loc, random.IntN(8*radius) > 0)
			}
		}
		m.SetWall(goal, false)
		field, finder := Must(maze.Distances(m.Bounds(), []grid.Location{goal}, moves, new(flatten(m)).cost)), maze.NewFinder(m)
		for range 10 {
			if start := anywhere(); m.IsOpen(start) {
				costs := map[grid.Location]float64{}
				if far, ok := field.At(start); ok {
					costs[goal] = far
				}
				path, err := finder.AppendShortest(nil, start, goal, moves)
				terrain{m.Bounds(), m.IsOpen, moves}.check(t, costs, start, goal, path, err)
				outcomes[err == nil]++
			}
		}
	}
	Equal(t, "both outcomes were tried", min(outcomes[true], outcomes[false]) > 100, true)
}

func TestRouteWraps(t *testing.T) {
	for seed := range 150 {
		m := Must(maze.Rocks(1+seed%7, 1+seed%11, uint64(seed), 0.35))
		tr, start := terrain{m.Bounds().Wrapped(), m.IsOpen, allMoves[seed%3]}, grid.At(0, 0)
		costs := tr.dijkstra(start)
		for goal := range m.Bounds().Locations() {
			if m.IsOpen(goal) {
				path, err := maze.Route(tr.bounds, start, goal, tr.moves, m.IsOpen)
				tr.check(t, costs, start, goal, path, err)
			}
		}
	}
}

func TestAWarmFinderAllocatesNothing(t *testing.T) {
	m := Must(maze.Carve(101, 101, 1, 0.1))
	start, goal := m.Ends()
	finder := maze.NewFinder(m)
	var path maze.Path
	allocs := testing.AllocsPerRun(5, func() {
		for _, moves := range allMoves {
			path = Must(finder.AppendShortest(path[:0], start, goal, moves))
		}
	})
	Equal(t, "allocations", allocs, 0)
}

func TestAppendShortestKeepsWhatWasThere(t *testing.T) {
	finder := maze.NewFinder(Must(maze.Parse("0 0 1 0")))
	path := Must(finder.AppendShortest(maze.Path{grid.At(9, 9)}, grid.At(0, 0), grid.At(0, 1), maze.Four))
	want := maze.Path{grid.At(9, 9), grid.At(0, 0), grid.At(0, 1)}
	Equal(t, "path", path, want)
	path, err := finder.AppendShortest(path, grid.At(0, 0), grid.At(0, 3), maze.Four)
	Fails(t, err, "no path")
	Equal(t, "path after an error", path, want)
	_, err = finder.AppendShortest(nil, grid.At(0, 0), grid.At(0, 1), 7)
	Fails(t, err, "Moves(7) is not Four, Eight or Octile")
}

func TestGoroutinesShareAMaze(t *testing.T) {
	m := Must(maze.Carve(61, 61, 2, 0.1))
	start, goal := m.Ends()
	want := Must(m.Shortest(start, goal, maze.Octile)).Cost(maze.Octile)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			own := Must(maze.NewFinder(m).AppendShortest(nil, start, goal, maze.Octile))
			plain := Must(m.Shortest(start, goal, maze.Octile))
			if own.Cost(maze.Octile) != want || plain.Cost(maze.Octile) != want {
				t.Errorf("costs %v and %v, want %v", own.Cost(maze.Octile), plain.Cost(maze.Octile), want)
			}
		})
	}
	group.Wait()
}
