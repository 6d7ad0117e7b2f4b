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
