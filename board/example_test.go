package board_test

import (
	"context"
	"fmt"
	"os"

	"github.com/gridworld/gridworld/board"
)

func ExampleBoard() {
	b, _ := board.Parse(`
		Steps 2
		...#
		Bug 0 0 east`)
	w, _ := b.World()
	steps, _ := b.Steps()
	w.Run(context.Background(), steps)
	board.Print(os.Stdout, w)
	// Output: **B#
}

func ExampleKind() {
	b, _ := board.Parse("W.#", board.KindOf[Wanderer]('W'))
	w, _ := b.World()
	fmt.Println(w.Census())
	// Output: map[Rock:1 Wanderer:1]
}

func ExampleWrite() {
	b, _ := board.Parse("B.#")
	w, _ := b.World()
	board.Write(os.Stdout, w)
	// Output:
	// Grid 1 3
	// Seed 1
	// ..#
	// Bug 0 0 0 #ff0000
}

func ExampleWriteJSON() {
	b, _ := board.Parse("Bug 2 0 east #3366ff")
	w, _ := b.World()
	board.WriteJSON(os.Stdout, w)
	// Output: {"step":0,"actors":[{"kind":"Bug","row":2,"col":0,"direction":90,"color":"#3366ff"}]}
}
