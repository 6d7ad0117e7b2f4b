package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
)

func Example() {
	main()
	// Output:
	// Step 0
	// G..#.....
	// .#.#.###.
	// .#...#..G
	// Step 1
	// G**#.***.
	// .#*#*###G
	// .#.**#...
	// Step 2
	// .G*#.**G.
	// .#*#*###.
	// .#.**#...
	// Step 3
	// ..G#.*G..
	// .#*#*###.
	// .#.**#...
	// Step 4
	// ...#.G...
	// .#G#*###.
	// .#.**#...
	// Step 5
	// ...#.....
	// .#.#G###.
	// .#.G*#...
	// They meet.
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.CheckWorld(t, setup, 12) }
