// Chase has hunters follow a moving target round walls, each finding a fresh
// shortest route at every turn.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/view"
)

const field = `
	H....#..........
	.###.#.####.###.
	.#...#....#...#.
	.#.######.###.#.
	.#........#.T...
	.####.###.#.###.
	H.....#.........`

// A Hunter takes a step along a shortest route to the target.
type Hunter struct{ actor.Base }

func (h *Hunter) Act(w *actor.World) error {
	for target := range actor.All[*Target](w) {
		route, err := maze.Route(w.Bounds(), h.Location(), target.Location(), maze.Four, w.IsEmpty)
		if errors.Is(err, maze.ErrNoPath) {
			continue // another hunter is in the way
		} else if err != nil {
			return err
		}
		h.SetDirection(w.Toward(route[0], route[1]))
		return w.MoveOnto(h, route[1])
	}
	return nil
}

// A Target runs about at random.
type Target struct{ actor.Base }

func (t *Target) Act(w *actor.World) error {
	if next, ok := w.RandomEmptyNeighbor(t.Location()); ok {
		return w.Move(t, next)
	}
	return nil
}

func (*Target) Sprite() render.Sprite { return render.Disc }
func (*Target) Color() color.RGBA     { return color.RGBA{R: 0xff, G: 0xa5, A: 0xff} }

var watch = flag.Bool("view", false, "watch in the browser")

func main() {
	flag.Parse()
	b, err := board.Parse(field, board.KindOf[Hunter]('H'), board.KindOf[Target]('T'))
	if err != nil {
		log.Fatal(err)
	}
	if *watch {
		log.Fatal(view.Serve(context.Background(), b.Setup, view.WithTitle("Chase")))
	}
	w, err := b.World()
	for ; err == nil; err = w.Step() {
		caught := actor.Count[*Target](w) == 0
		if caught || w.Steps()%10 == 0 {
			fmt.Println("Step", w.Steps())
			board.Print(os.Stdout, w)
		}
		if caught {
			fmt.Println("Caught.")
			return
		}
	}
	log.Fatal(err)
}
