// This program shows your geckos in the browser, on a board file or on its own:
//
//	go run .
//	go run . board.txt
//
// There is nothing to change here.
package main

import (
	"cmp"
	"context"
	"image/color"
	"log"
	"os"

	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/view"
)

const garden = `
	#......#....##
	#G..#.#..#.#..
	....#......#.#
	..#...#..#.#.#
	....#......#..
	...#.#..#..#G.
	....#.....##.#`

func main() {
	kinds := []board.Kind{board.KindOf[PsychicGecko]('G'), board.KindOf[PsychicBean]('o')}
	b, err := board.Parse(garden, kinds...)
	if len(os.Args) > 1 {
		b, err = board.Load(os.Args[1], kinds...)
	}
	if err == nil {
		err = view.Serve(context.Background(), b.Setup, view.WithKinds(kinds...), view.WithTitle("Psychic geckos"))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (*PsychicGecko) Sprite() render.Sprite { return render.Gecko }

func (g *PsychicGecko) Color() color.RGBA {
	return cmp.Or(g.Base.Color(), color.RGBA{G: 0xff, A: 0xff})
}

func (*PsychicBean) Sprite() render.Sprite { return render.Bean }

func (b *PsychicBean) Color() color.RGBA {
	return cmp.Or(b.Base.Color(), color.RGBA{R: 0xa0, G: 0x52, B: 0x2d, A: 0xff})
}
