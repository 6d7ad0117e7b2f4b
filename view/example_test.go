package view_test

import (
	"context"
	"fmt"
	"log"
	"os"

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

// The page has a slider for the number of bugs.
func ExampleServeModel() {
	type Plan struct {
		Bugs int `help:"how many there are at the start" min:"1" max:"200"`
	}
	setup := func(p Plan, seed uint64) (view.Scene, error) {
		w, err := actor.NewWorld(20, 20, actor.WithSeed(seed))
		if err != nil {
			return view.Scene{}, err
		}
		return view.Scene{World: w}, w.Scatter(p.Bugs, func() actor.Actor { return new(actor.Bug) })
	}
	if err := view.ServeModel(context.Background(), Plan{Bugs: 30}, setup); err != nil {
		log.Fatal(err)
	}
}

func ExampleWriteHTML() {
	b, err := board.Parse("B..#..\n.#...C")
	if err != nil {
		log.Fatal(err)
	}
	w, err := b.World()
	if err != nil {
		log.Fatal(err)
	}
	if err := view.WriteHTML(context.Background(), os.Stdout, view.Scene{World: w}, 100, view.WithTitle("A bug and a critter")); err != nil {
		log.Fatal(err)
	}
}
