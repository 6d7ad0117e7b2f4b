// Life is Conway's Game of Life on a grid that wraps. It needs no actors.
package main

import (
	"fmt"
	"log"

	"github.com/gridworld/gridworld/grid"
)

func next(now *grid.Grid[bool]) *grid.Grid[bool] {
	then := grid.Over[bool](now.Bounds())
	for loc, alive := range now.All() {
		neighbors := 0
		for near := range now.Bounds().Neighbors(loc) {
			if now.At(near) {
				neighbors++
			}
		}
		then.Set(loc, neighbors == 3 || alive && neighbors == 2)
	}
	return then
}

func show(cells *grid.Grid[bool]) {
	for loc, alive := range cells.All() {
		fmt.Print(map[bool]string{true: "#", false: "."}[alive])
		if loc.Col == cells.Bounds().Cols()-1 {
			fmt.Println()
		}
	}
}

func main() {
	bounds, err := grid.NewBounds(5, 12)
	if err != nil {
		log.Fatal(err)
	}
	cells := grid.Over[bool](bounds.Wrapped())
	glider := []grid.Location{grid.At(0, 1), grid.At(1, 2), grid.At(2, 0), grid.At(2, 1), grid.At(2, 2)}
	for _, loc := range glider {
		cells.Set(loc, true)
	}
	for generation := range 17 {
		if generation%8 == 0 {
			fmt.Println("Generation", generation)
			show(cells)
		}
		cells = next(cells)
	}
}
