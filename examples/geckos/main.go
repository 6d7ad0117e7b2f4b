// Geckos shows two psychic geckos lay a path of flowers and eat their way to
// each other.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/view"
)

const start = `
	G..#.....
	.#.#.###.
	.#...#..G`

var watch = flag.Bool("view", false, "watch in the browser")

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func setup(seed uint64) (*actor.World, error) {
	b, err := board.Parse(start)
	if err != nil {
		return nil, err
	}
	w, err := b.Setup(seed)
	if err == nil {
		w.Keep()
	}
	return w, err
}

func run() error {
	if *watch {
		return view.Serve(context.Background(), setup, view.WithTitle("Psychic geckos"))
	}
	w, err := setup(1)
	for ; err == nil; err = w.Step() {
		fmt.Println("Step", w.Steps())
		if err := board.Print(os.Stdout, w); err != nil {
			return err
		}
		if met(w) {
			fmt.Println("They meet.")
			break
		}
	}
	return err
}

func met(w *actor.World) bool {
	geckos := slices.Collect(actor.All[*gecko.PsychicGecko](w))
	return w.Distance(geckos[0].Location(), geckos[1].Location()) == 1
}
