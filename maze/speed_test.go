package maze_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

// flat is a maze as a hand-written search would keep it.
type flat struct {
	rows, cols int
	open       []bool
}

func flatten(m *maze.Maze) flat {
	f := flat{rows: m.Bounds().Rows(), cols: m.Bounds().Cols()}
	for loc := range m.Bounds().Locations() {
		f.open = append(f.open, m.IsOpen(loc))
	}
	return f
}

func (f *flat) cost(loc grid.Location) int {
	if f.open[loc.Row*f.cols+loc.Col] {
		return 1
	}
	return 0
}

// fill is a breadth-first search. It returns each cell's distance plus one.
func (f *flat) fill(from grid.Location, moves maze.Moves) []int32 {
	steps := [][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}
	if moves == maze.Four {
		steps = steps[:4]
	}
	distances := make([]int32, len(f.open))
	queue := append(make([]int32, 0, len(f.open)), int32(from.Row*f.cols+from.Col))
	distances[queue[0]] = 1
	for i := 0; i < len(queue); i++ {
		cell := queue[i]
		row, col := int(cell/int32(f.cols)), int(cell%int32(f.cols))
		for _, step := range steps {
			if r, c := row+step[0], col+step[1]; uint(r) < uint(f.rows) && uint(c) < uint(f.cols) {
				if next := r*f.cols + c; f.open[next] && distances[next] == 0 {
					distances[next] = distances[cell] + 1
					queue = append(queue, int32(next))
				}
			}
		}
	}
	return distances
}

// race times some work and a flat fill turn about, and reports the medians.
func race(b *testing.B, work, fill func()) {
	timed := func(work func()) float64 {
		runtime.GC()
		start := time.Now()
		work()
		return float64(time.Since(start))
	}
	var times, ratios []float64
	for b.Loop() {
		ours := timed(work)
		times, ratios = append(times, ours), append(ratios, ours/timed(fill))
	}
	b.ReportMetric(Median(times), "ns/op")
	b.ReportMetric(Median(ratios), "×fill")
}

// BenchmarkDistances has unit costs, and a goal in the middle.
func BenchmarkDistances(b *testing.B) {
	for _, side := range []int{100, 1000} {
		for _, rocks := range []float64{0, 0.2} {
			for _, moves := range []maze.Moves{maze.Four, maze.Eight} {
				b.Run(fmt.Sprint(side, "/rocks=", rocks, "/", moves), func(b *testing.B) {
					m, goal := Must(maze.Rocks(side, side, 1, rocks)), grid.At(side/2, side/2)
					f, corner := flatten(m), grid.At(0, 0)
					var ours, theirs float64
					race(b,
						func() { ours, _ = Must(maze.Distances(m.Bounds(), []grid.Location{goal}, moves, f.cost)).At(corner) },
						func() { theirs = float64(f.fill(goal, moves)[0] - 1) })
					Equal(b, "the distance from the corner", ours, theirs)
				})
			}
		}
	}
}

// BenchmarkWalledIn is Shortest in a nearly open maze whose goal is cut off, by
// a wall round it or one across the middle. The ratio should not grow with the size.
func BenchmarkWalledIn(b *testing.B) {
	for _, side := range []int{1600, 5000} {
		for _, rocks := range []float64{0.0001, 0.001, 0.01} {
			for _, wall := range []string{"round", "across"} {
				b.Run(fmt.Sprint(side, "/rocks=", rocks, "/", wall), func(b *testing.B) {
					m := Must(maze.Rocks(side, side, 1, rocks))
					start, goal := m.Ends()
					cells := m.Bounds().Neighbors(goal)
					if wall == "across" {
						cells = m.Bounds().Ray(grid.At(side/2, 0), grid.East, side)
						m.SetWall(grid.At(side/2, 0), true)
					}
					for loc := range cells {
						m.SetWall(loc, true)
					}
					f := flatten(m)
					race(b, func() {
						_, err := m.Shortest(start, goal, maze.Octile)
						Equal(b, "no path", errors.Is(err, maze.ErrNoPath), true)
					}, func() { f.fill(start, maze.Four) })
				})
			}
		}
	}
}
