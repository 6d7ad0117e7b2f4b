package gecko_test

import (
	"fmt"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
)

func ExamplePsychicGecko() {
	w, _ := actor.NewWorld(1, 6)
	w.Add(gecko.New(), grid.At(0, 0))
	w.Add(gecko.New(gecko.WithPatience(4)), grid.At(0, 5))
	for range 3 {
		w.Step()
		fmt.Print(board.Picture(w))
	}
	// Output:
	// G***G.
	// .G*G..
	// ..GG..
}
