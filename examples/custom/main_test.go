package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
)

func Example() {
	main()
	// Output:
	// Step 0
	// ...##....#
	// .#........
	// ..........
	// .#.......#
	// W.........
	// Step 6
	// .W.##....#
	// .#........
	// ..........
	// .#.......#
	// ..........
	// Step 12
	// ...##....#
	// .#........
	// ..........
	// .#.......#
	// ..W.......
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.CheckWorld(t, setup, 12) }
