// Sokoban is a small game in the browser. The arrow keys push crates onto the
// marked cells, and Z undoes a move by rewinding: the game has no code for it.
package main

import (
	"context"
	"fmt"
	"image/color"
	"log"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/view"
)

const level = `
	########
	#...#..#
	#.X....#
	#.#X#X.#
	#..P...#
	########`

var marks = []grid.Location{grid.At(1, 1), grid.At(1, 6), grid.At(4, 6)}

// A Player steps ahead when told to, pushing one crate if there is room behind it.
type Player struct {
	actor.Base
	told bool
}

func (p *Player) Act(w *actor.World) error {
	if !p.told {
		return nil
	}
	p.told = false
	ahead := p.Location().Adjacent(p.Direction())
	if crate, beyond := w.At(ahead), ahead.Adjacent(p.Direction()); actor.Is[*Crate](crate) && w.IsEmpty(beyond) {
		if err := w.Move(crate, beyond); err != nil {
			return err
		}
	}
	if !w.IsEmpty(ahead) {
		return nil
	}
	return w.Move(p, ahead)
}

// A Crate waits to be pushed.
type Crate struct{ actor.Base }

func (*Crate) Act(*actor.World) error { return nil }
func (*Crate) Sprite() render.Sprite  { return render.Square }

func (c *Crate) home() bool { return slices.Contains(marks, c.Location()) }

func (c *Crate) Color() color.RGBA {
	if c.home() {
		return color.RGBA{R: 0x2f, G: 0xa8, B: 0x5a, A: 0xff}
	}
	return color.RGBA{R: 0xd0, G: 0x8c, B: 0x3e, A: 0xff}
}

func scene(seed uint64) (view.Scene, error) {
	b, err := board.Parse(level, board.KindOf[Player]('P'), board.KindOf[Crate]('X'))
	if err != nil {
		return view.Scene{}, err
	}
	w, err := b.Setup(seed)
	walk := func(d grid.Direction) func() error {
		return func() error {
			for p := range actor.All[*Player](w) {
				p.SetDirection(d)
				p.told = true
			}
			return w.Step()
		}
	}
	return view.Scene{
		World: w,
		Keys: map[string]func() error{
			"ArrowUp": walk(grid.North), "ArrowDown": walk(grid.South),
			"ArrowLeft": walk(grid.West), "ArrowRight": walk(grid.East),
		},
		Layer: func(loc grid.Location) (c color.RGBA) {
			if slices.Contains(marks, loc) {
				return color.RGBA{R: 0x20, G: 0x60, B: 0x38, A: 0x78}
			}
			return c
		},
		Message: func() string {
			for crate := range actor.All[*Crate](w) {
				if !crate.home() {
					return "Push the crates onto the green cells with the arrow keys. Z undoes."
				}
			}
			return fmt.Sprintf("Solved in %d moves!", w.Steps())
		},
	}, err
}

func main() {
	log.Fatal(view.ServeScene(context.Background(), scene, view.WithTitle("Sokoban")))
}
