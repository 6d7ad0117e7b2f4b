package main

import (
	"io/fs"
	"testing"

	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/examples/internal/gallery"
	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func Example() {
	main()
	// Output:
	// box, before and after 15 steps
	//   ......   ......
	//   ......   .****.
	//   ......   .*..*.
	//   ......   .*..*.
	//   .b....   .b***.
	//   ......   ......
	// circle, before and after 23 steps
	//   .........   .........
	//   .........   ...***...
	//   .........   ..*...*..
	//   .........   .*.....*.
	//   .........   .*.....*.
	//   .c.......   .c.....*.
	//   .........   ..*...*..
	//   .........   ...***...
	//   .........   .........
	// spiral, before and after 34 steps
	//   .........   .........
	//   .........   ..*******
	//   .........   ..*.....*
	//   .........   ..*.***.*
	//   ....s....   ..*.*.*.*
	//   .........   ..*...*.*
	//   .........   ..*****.*
	//   .........   ........*
	//   .........   ........s
	// z, before and after 14 steps
	//   .......   .......
	//   .z.....   .*****.
	//   .......   ....*..
	//   .......   ...*...
	//   .......   ..*....
	//   .......   .****z.
	//   .......   .......
	// dancing, before and after 18 steps
	//   ...........   ...........
	//   ...........   .....*.....
	//   ...........   ....*.****.
	//   ...........   ...*.....*.
	//   ...........   .**.......*
	//   ...........   .*.......**
	//   .d.........   .*......*..
	//   ...........   .......*...
	//   ...........   ......d....
	// jumper, before and after 9 steps
	//   ..#.*...   ..#.*...
	//   ........   ........
	//   ........   ........
	//   #.......   #.......
	//   j.......   ....j...
}

func TestRestoresAndRecolors(t *testing.T) {
	for _, name := range Must(fs.Glob(boards, "boards/*.txt")) {
		t.Run(name, func(t *testing.T) { modeltest.CheckWorld(t, gallery.Kept(Must(board.Load(name, kinds...)), kinds), 12) })
	}
}
