package view_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/view"
)

func ExampleServe() {
	b, err := board.Parse("G..#..\n.#...G")
	if err != nil {
		log.Fatal(err)
	}
	if err := view.Serve(context.Background(), b.Setup); err != nil {
		log.Fatal(err)
	}
}

// A click plants a flower, and the space bar takes a step.
func ExampleServeScene() {
	setup := func(seed uint64) (view.Scene, error) {
		w, err := actor.NewWorld(8, 8, actor.WithSeed(seed))
		return view.Scene{
			World:   w,
			Message: func() string { return fmt.Sprint("Flowers: ", w.Len()) },
			Click:   func(loc grid.Location) error { return w.Replace(&actor.Flower{}, loc) },
			Keys:    map[string]func() error{" ": w.Step},
		}, err
	}
	if err := view.ServeScene(context.Background(), setup); err != nil {
		log.Fatal(err)
	}
}
