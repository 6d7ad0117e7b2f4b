// Bugs is the classic exercises that extend Bug, with a board for each:
//
//	go run ./examples/bugs
//	go run ./examples/bugs -view spiral
package main

import (
	"embed"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/examples/internal/gallery"
)

//go:embed boards
var boards embed.FS

var kinds = []board.Kind{
	{Glyph: 'b', New: func() actor.Actor { return &BoxBug{Side: 3} }},
	{Glyph: 'c', New: func() actor.Actor { return &CircleBug{Side: 2} }},
	{Glyph: 's', New: func() actor.Actor { return &SpiralBug{BoxBug{Side: 1}} }},
	{Glyph: 'z', New: func() actor.Actor { return &ZBug{Side: 4} }},
	{Glyph: 'd', New: func() actor.Actor { return &DancingBug{Turns: []int{0, 0, 2, 7}} }},
	board.KindOf[Jumper]('j'),
}

func main() {
	gallery.Main(boards, []string{"box", "circle", "spiral", "z", "dancing", "jumper"}, kinds...)
}
