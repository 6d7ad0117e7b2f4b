package grid_test

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// shapes yields all bounds from 1×1 to side×side, plain and wrapping.
func shapes(side int) iter.Seq[grid.Bounds] {
	return func(yield func(grid.Bounds) bool) {
		for size := range side * side {
			if b := Must(grid.NewBounds(1+size/side, 1+size%side)); !yield(b) || !yield(b.Wrapped()) {
				return
			}
		}
	}
}

// centers returns every cell of b, and some locations outside.
func centers(b grid.Bounds) []grid.Location {
	return append(slices.Collect(b.Locations()), grid.At(-1, 0), grid.At(0, b.Cols()), grid.At(9, -8))
}

// squared is the square of the distance to the nearest image of a cell.
func squared(b grid.Bounds, from, to grid.Location) int {
	side := func(d, size int) int {
		if b.Wraps() {
			d = (d%size + size) % size
			d = min(d, size-d)
		}
		return d * d
	}
	return side(to.Row-from.Row, b.Rows()) + side(to.Col-from.Col, b.Cols())
}

func sameCells(t *testing.T, got, want []grid.Location, what ...any) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%v:\n got %v\nwant %v", what, got, want)
	}
}

func TestSidesGoClockwiseFromNorth(t *testing.T) {
	for b := range shapes(5) {
		for _, center := range centers(b) {
			var want []grid.Location
			for _, d := range []grid.Direction{grid.North, grid.East, grid.South, grid.West} {
				if loc, ok := b.Resolve(center.Adjacent(d)); ok && squared(b, center, loc) == 1 && !slices.Contains(want, loc) {
					want = append(want, loc)
				}
			}
			sameCells(t, slices.Collect(b.Sides(center)), want, b, center)
		}
	}
}

func TestDiscIsTheCellsWithinEuclid(t *testing.T) {
	for b := range shapes(8) {
		for _, center := range centers(b) {
			for loc := range b.Locations() {
				if got, want := b.Euclid(center, loc), math.Sqrt(float64(squared(b, center, loc))); got != want {
					t.Fatalf("%v: from %v to %v is %v, want %v", b, center, loc, got, want)
				}
			}
			for _, radius := range []int{math.MinInt, -1, 0, 1, 2, 3, 5, math.MaxInt} {
				want := slices.DeleteFunc(slices.Collect(b.Within(center, radius)), func(loc grid.Location) bool {
					return b.Euclid(center, loc) > float64(radius)
				})
				sameCells(t, slices.Collect(b.Disc(center, radius)), want, b, center, radius)
			}
		}
	}
}

func TestRayEndsAtTheEdgeOrWhereItBegan(t *testing.T) {
	for b := range shapes(6) {
		for _, center := range centers(b) {
			for d := range grid.Compass() {
				var line []grid.Location
				step := grid.At(0, 0).Adjacent(d)
				for i := 1; i < 40; i++ {
					loc, ok := b.Resolve(grid.At(center.Row+i*step.Row, center.Col+i*step.Col))
					if !ok {
						break
					}
					if squared(b, center, loc) > 0 && !slices.Contains(line, loc) {
						line = append(line, loc)
					}
				}
				for _, n := range []int{-1, 0, 1, 3, math.MaxInt} {
					sameCells(t, slices.Collect(b.Ray(center, d-350, n)), line[:max(0, min(n, len(line)))], b, center, d, n)
				}
			}
		}
	}
}

// inSight traces single lines of sight: just to either side of a clear cell's
// centre, or all across an opaque one.
func inSight(walls *grid.Grid[bool], from, to grid.Location) bool {
	short := func(d, size int) int {
		if walls.Bounds().Wraps() && 2*max(d, -d) > size {
			return d - size*d/max(d, -d)
		}
		return d
	}
	depth, offset := short(to.Row-from.Row, walls.Bounds().Rows()), short(to.Col-from.Col, walls.Bounds().Cols())
	at := func(d, o int) grid.Location { return grid.At(from.Row+d, from.Col+o) }
	if depth*depth < offset*offset {
		depth, offset = offset, depth
		at = func(d, o int) grid.Location { return grid.At(from.Row+o, from.Col+d) }
	}
	steps, aims := max(depth, -depth), []float64{-1e-6, 1e-6}
	for i := 0; walls.At(to) && i < 200; i++ {
		aims = append(aims, (float64(i)+0.5)/200-0.5)
	}
	return slices.ContainsFunc(aims, func(aim float64) bool {
		slope := (float64(offset) + aim) / float64(steps)
		for d := 1; d < steps; d++ {
			if walls.At(at(d*depth/steps, int(math.Round(slope*float64(d))))) {
				return false
			}
		}
		return math.Abs(slope) <= 1
	})
}

func TestVisibleAgreesWithTracedLinesAndIsSymmetric(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	large := Must(grid.NewBounds(18, 23))
	for _, b := range append(slices.Collect(shapes(9)), large, large.Wrapped()) {
		walls, density := grid.Over[bool](b), random.Float64()/2
		radius := []int{1, 2, 3, 5, 9, math.MaxInt}[random.IntN(6)]
		if b.Rows() == large.Rows() {
			density, radius = 0.12, 16
		}
		walls.Update(func(grid.Location, bool) bool { return random.Float64() < density })
		sees := map[[2]grid.Location]bool{}
		for from := range b.Locations() {
			disc := slices.SortedFunc(b.Disc(from, radius), grid.Location.Compare)
			got := slices.SortedFunc(b.Visible(from, radius, func(loc grid.Location) bool {
				if _, ok := slices.BinarySearchFunc(disc, loc, grid.Location.Compare); !ok {
					t.Errorf("%v: from %v it asks about %v, which is not in the disc", b, from, loc)
				}
				return walls.At(loc)
			}), grid.Location.Compare)
			sameCells(t, got, slices.DeleteFunc(disc, func(to grid.Location) bool { return !inSight(walls, from, to) }), b, from, radius)
			for _, to := range got {
				sees[[2]grid.Location{from, to}] = true
			}
		}
		for pair := range sees {
			if from, to := pair[0], pair[1]; !walls.At(from) && !walls.At(to) && !sees[[2]grid.Location{to, from}] {
				t.Fatalf("%v: %v sees %v, and is not seen", b, from, to)
			}
		}
	}
}

func clearCell(grid.Location) bool { return false }

func TestVisibleAlwaysHasTheSameOrder(t *testing.T) {
	rows := strings.Fields("....... ...#... ....... ....#.. .......")
	wall := func(loc grid.Location) bool { return rows[loc.Row][loc.Col] == '#' }
	Equal(t, "cells", fmt.Sprint(slices.Collect(Must(grid.NewBounds(5, 7)).Visible(grid.At(2, 3), 3, wall))),
		"[(1, 3) (1, 4) (0, 2) (0, 4) (0, 5) (2, 4) (3, 4) (1, 5) (2, 5) (3, 5) (2, 6) (3, 3) (3, 2) (4, 4) (4, 3) (4, 2) (4, 1) (2, 2) (1, 2) (3, 1) (2, 1) (1, 1) (0, 1) (2, 0)]")
}

func TestNothingIsVisibleFromOutsideOrWithNoRadius(t *testing.T) {
	b := Must(grid.NewBounds(3, 3))
	sameCells(t, slices.Collect(b.Visible(grid.At(-1, 1), 5, clearCell)), nil, "outside")
	sameCells(t, slices.Collect(grid.Bounds{}.Visible(grid.At(0, 0), 5, clearCell)), nil, "no cells")
	for _, radius := range []int{0, -1, math.MinInt} {
		sameCells(t, slices.Collect(b.Visible(grid.At(1, 1), radius, clearCell)), nil, radius)
	}
}

func TestVisibleSeesDownAVeryLongCorridor(t *testing.T) {
	const length = 2_000_000
	floor := 0
	for loc := range Must(grid.NewBounds(3, length)).Visible(grid.At(1, 0), math.MaxInt, func(loc grid.Location) bool { return loc.Row != 1 }) {
		if loc.Row == 1 {
			floor++
		}
	}
	Equal(t, "floor", floor, length-1)
}

func TestALoopCanLeaveASenseAtAnyCell(t *testing.T) {
	b, here := Must(grid.NewBounds(9, 9)), grid.At(4, 4)
	pillar := func(loc grid.Location) bool { return loc.Row%3 == 2 && loc.Col%2 == 0 }
	for _, sense := range []iter.Seq[grid.Location]{b.Sides(here), b.Disc(here, 2), b.Ray(here, grid.East, 3), b.Visible(here, 5, pillar)} {
		all := slices.Collect(sense)
		for n := range all {
			var got []grid.Location
			sense(func(loc grid.Location) bool {
				got = append(got, loc)
				return len(got) <= n
			})
			sameCells(t, got, all[:n+1], n)
		}
	}
}

func TestSensesAndFieldsAllocateNothing(t *testing.T) {
	b, here := Must(grid.NewBounds(20, 20)).Wrapped(), grid.At(1, 1)
	heat, cells := grid.Over[float64](b), 0
	allocations := testing.AllocsPerRun(10, func() {
		cells = grid.Count(heat, b.Sides(here), 0) + grid.Count(heat, b.Neighbors(here), 0) +
			grid.Count(heat, b.Disc(here, 2), 0) + grid.Count(heat, b.Ray(here, grid.West, 5), 0)
		for range b.Visible(here, 2, func(loc grid.Location) bool { return heat.At(loc) > 0 }) {
			cells++
		}
		heat.Update(func(loc grid.Location, _ float64) float64 { return heat.At(loc) })
		OK(t, grid.Diffuse(heat, 0.5))
	})
	Equal(t, "cells", cells, 4+8+12+5+12)
	Equal(t, "allocations", allocations, 0)
}

func BenchmarkSenses(b *testing.B) {
	bounds, here := Must(grid.NewBounds(100, 100)).Wrapped(), grid.At(50, 50)
	g := grid.Over[int](bounds)
	for _, sense := range []struct {
		name  string
		count func() int
	}{
		{"Sides", func() int { return grid.Count(g, bounds.Sides(here), 0) }},
		{"Neighbors", func() int { return grid.Count(g, bounds.Neighbors(here), 0) }},
		{"Ray", func() int { return grid.Count(g, bounds.Ray(here, grid.East, 6), 0) }},
		{"Disc", func() int { return grid.Count(g, bounds.Disc(here, 6), 0) }},
		{"Visible", func() int { return grid.Count(g, bounds.Visible(here, 6, clearCell), 0) }},
	} {
		b.Run(sense.name, func(b *testing.B) {
			b.ReportAllocs()
			cells := 0
			for b.Loop() {
				cells += sense.count()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(cells), "ns/cell")
		})
	}
}
