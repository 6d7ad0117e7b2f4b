package maze_test

// These are golden runs. A model's history depends on which of several equal
// moves it is given, so the values here must never change.

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

func TestGoldenTiesInOpenCountry(t *testing.T) {
	bounds, start, goal := Must(grid.NewBounds(5, 5)), grid.At(1, 0), grid.At(2, 3)
	for moves, want := range [][2]string{
		maze.Four:   {"[(1, 0) (2, 0) (2, 1) (2, 2) (2, 3)]", "[(1, 0) (1, 1) (1, 2) (1, 3) (2, 3)]"},
		maze.Eight:  {"[(1, 0) (2, 1) (2, 2) (2, 3)]", "[(1, 0) (1, 1) (1, 2) (2, 3)]"},
		maze.Octile: {"[(1, 0) (2, 1) (2, 2) (2, 3)]", "[(1, 0) (1, 1) (1, 2) (2, 3)]"},
	} {
		field, followed := Must(maze.Distances(bounds, []grid.Location{goal}, maze.Moves(moves), level)), maze.Path{start}
		for next, ok := field.Next(start); ok; next, ok = field.Next(next) {
			followed = append(followed, next)
		}
		cheapest := Must(maze.Cheapest(bounds, start, goal, maze.Moves(moves), level))
		Equal(t, "Cheapest, and a Field", [2]string{fmt.Sprint(cheapest), fmt.Sprint(followed)}, want)
	}
}

func TestGoldenTiesOverTerrain(t *testing.T) {
	got := map[maze.Moves]string{}
	for _, moves := range allMoves {
		routes, paths, fields := crc32.NewIEEE(), crc32.NewIEEE(), crc32.NewIEEE()
		for seed := range 40 {
			m := Must(maze.Rocks(3+seed%13, 4+seed%11, uint64(seed), 0.2))
			bounds, goal := m.Bounds(), grid.At(seed%3, seed%4)
			if seed%2 == 1 {
				bounds = bounds.Wrapped()
			}
			cost := func(loc grid.Location) int {
				if !m.IsOpen(loc) {
					return 0
				}
				return 1 + loc.Row*loc.Col%3
			}
			field := Must(maze.Distances(bounds, []grid.Location{goal, grid.At(2, 3)}, moves, cost))
			for start := range bounds.Locations() {
				route, _ := maze.Route(bounds, start, goal, moves, m.IsOpen)
				path, _ := maze.Cheapest(bounds, start, goal, moves, cost)
				far, _ := field.At(start)
				next, _ := field.Next(start)
				fmt.Fprint(routes, route)
				fmt.Fprint(paths, path)
				fmt.Fprint(fields, far, next)
			}
		}
		got[moves] = fmt.Sprintf("%x %x %x", routes.Sum32(), paths.Sum32(), fields.Sum32())
	}
	Equal(t, "checksums of Route, Cheapest and Field", got, map[maze.Moves]string{
		maze.Four:   "e79b7852 89846bda d8b363c3",
		maze.Eight:  "8a0f096 e4188436 2e8b5da2",
		maze.Octile: "4389eed9 5e73e37b 28b8a43d",
	})
}
