package grid_test

import (
	"fmt"
	"slices"

	"github.com/gridworld/gridworld/grid"
)

func ExampleLocation() {
	here := grid.At(2, 3)
	fmt.Println(here.Adjacent(grid.North + grid.Right))
	fmt.Println(here.Toward(grid.At(0, 5)) == grid.NorthEast, here.Distance(grid.At(0, 5)))
	// Output:
	// (2, 4)
	// true 2
}

func ExampleDirection() {
	fmt.Println((grid.West + grid.Back).Normalize(), grid.NorthWest.AngleTo(grid.East))
	// Output: 90 135
}

func ExampleBounds() {
	bounds, _ := grid.NewBounds(5, 5)
	fmt.Println(slices.Collect(bounds.Neighbors(grid.At(0, 0))))
	fmt.Println(bounds.Wrapped().Resolve(grid.At(-1, 7)))
	// Output:
	// [(0, 1) (1, 1) (1, 0)]
	// (4, 2) true
}

func ExampleGrid() {
	heat, _ := grid.New[float64](2, 2)
	heat.Set(grid.At(0, 1), 21.5)
	fmt.Println(heat.At(grid.At(0, 1)), heat.Cells())
	// Output: 21.5 [0 21.5 0 0]
}

func ExampleBounds_Visible() {
	room := []string{
		"........",
		"..#.....",
		"........",
	}
	bounds, _ := grid.NewBounds(3, 8)
	seen := grid.Over[bool](bounds)
	for loc := range bounds.Visible(grid.At(1, 0), 7, func(loc grid.Location) bool { return room[loc.Row][loc.Col] == '#' }) {
		seen.Set(loc, true)
	}
	fmt.Println(seen.At(grid.At(1, 2)), seen.At(grid.At(1, 3)), seen.At(grid.At(0, 3)))
	// Output: true false true
}

func ExampleGrid_Update() {
	cells, _ := grid.New[int](1, 5)
	cells.Set(grid.At(0, 2), 1)
	cells.Update(func(loc grid.Location, _ int) int { return grid.Count(cells, cells.Bounds().Sides(loc), 1) })
	fmt.Println(cells.Cells())
	// Output: [0 1 0 1 0]
}

func ExampleDiffuse() {
	heat, _ := grid.New[float64](1, 3)
	heat.Set(grid.At(0, 1), 16)
	err := grid.Diffuse(heat, 0.5)
	fmt.Println(heat.Cells(), err)
	// Output: [1 14 1] <nil>
}
