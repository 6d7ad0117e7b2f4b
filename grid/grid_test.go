package grid_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func eachRecord(t *testing.T, path string, check func(a, b, c int)) {
	lines := strings.Split(strings.TrimSpace(string(Must(os.ReadFile(path)))), "\n")[1:]
	if len(lines) < 800 {
		t.Fatalf("%s has only %d rows", path, len(lines))
	}
	for _, line := range lines {
		var a, b, c int
		Must(fmt.Sscan(line, &a, &b, &c))
		check(a, b, c)
	}
}

func TestGeometryMatchesJava(t *testing.T) {
	Conformance(t, func(t *testing.T, dir string) {
		eachRecord(t, filepath.Join(dir, "toward.tsv"), func(row, col, d int) {
			Equal(t, fmt.Sprint("toward ", row, col), grid.At(7, -3).Toward(grid.At(7+row, col-3)), grid.Direction(d))
		})
		eachRecord(t, filepath.Join(dir, "adjacent.tsv"), func(d, row, col int) {
			Equal(t, fmt.Sprint("adjacent ", d), grid.At(0, 0).Adjacent(grid.Direction(d)), grid.At(row, col))
		})
	})
}

func TestAngleTo(t *testing.T) {
	for _, c := range [][3]int{{0, 0, 0}, {0, 180, 180}, {350, 10, 20}, {-45, 45, 90}, {720, 181, 179}} {
		Equal(t, fmt.Sprint(c), grid.Direction(c[0]).AngleTo(grid.Direction(c[1])), c[2])
		Equal(t, fmt.Sprint(c), grid.Direction(c[1]).AngleTo(grid.Direction(c[0])), c[2])
	}
}

func TestSizes(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {1, 0}, {-1, -1}, {8193, 8192}, {math.MaxInt, math.MaxInt}, {1 << 16, 1 << 16}} {
		if _, err := grid.New[int](size[0], size[1]); !errors.Is(err, grid.ErrSize) {
			t.Errorf("%v: got %v", size, err)
		}
	}
	Equal(t, "largest", Must(grid.NewBounds(1, grid.MaxCells)).Area(), grid.MaxCells)
}

func TestNeighborsGoClockwiseFromNorth(t *testing.T) {
	b := Must(grid.NewBounds(3, 3))
	Equal(t, "middle", fmt.Sprint(slices.Collect(b.Neighbors(grid.At(1, 1)))), "[(0, 1) (0, 2) (1, 2) (2, 2) (2, 1) (2, 0) (1, 0) (0, 0)]")
	Equal(t, "corner", fmt.Sprint(slices.Collect(b.Neighbors(grid.At(2, 2)))), "[(1, 2) (2, 1) (1, 1)]")
	torus := Must(grid.NewBounds(2, 2)).Wrapped()
	Equal(t, "2×2 torus", fmt.Sprint(slices.Collect(torus.Neighbors(grid.At(0, 0)))), "[(1, 0) (1, 1) (0, 1)]")
}

func TestNeighborhoodsAreTheCellsAtThatDistance(t *testing.T) {
	for size := range 36 {
		flat := Must(grid.NewBounds(1+size/6, 1+size%6))
		for _, b := range []grid.Bounds{flat, flat.Wrapped()} {
			for _, center := range []grid.Location{grid.At(0, 0), grid.At(1, 2), grid.At(-1, 3), grid.At(9, -8)} {
				for _, radius := range []int{-1, 0, 1, 2, 3, math.MaxInt} {
					var want []grid.Location
					for loc := range b.Locations() {
						if d := b.Distance(center, loc); d > 0 && d <= radius {
							want = append(want, loc)
						}
					}
					what := fmt.Sprint(b, center, radius)
					Equal(t, what, slices.SortedFunc(b.Within(center, radius), grid.Location.Compare), want)
					if radius == 1 {
						Equal(t, what, slices.SortedFunc(b.Neighbors(center), grid.Location.Compare), want)
					}
				}
			}
		}
	}
}

func TestWrappingGoesTheShortWay(t *testing.T) {
	b := Must(grid.NewBounds(10, 10)).Wrapped()
	Equal(t, "toward", b.Toward(grid.At(0, 0), grid.At(9, 9)), grid.NorthWest)
	Equal(t, "distance", b.Distance(grid.At(1, 0), grid.At(8, 21)), 3)
	loc, _ := b.Resolve(grid.At(-11, 25))
	Equal(t, "resolved", loc, grid.At(9, 5))
}

func TestGrid(t *testing.T) {
	g := Must(grid.New[int](2, 3))
	g.Set(grid.At(1, 0), 7)
	before := g.Clone()
	g.Cells()[2] = 5
	Equal(t, "cells", g.Cells(), []int{0, 0, 5, 7, 0, 0})
	Equal(t, "clone", before.Cells(), []int{0, 0, 0, 7, 0, 0})
	Equal(t, "outside", g.At(grid.At(0, 3)), 0)
	defer func() { Says(t, fmt.Sprint(recover()), "(0, 3) is outside the 2×3 grid") }()
	g.Set(grid.At(0, 3), 1)
}
