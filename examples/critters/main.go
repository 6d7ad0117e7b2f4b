// Critters is the classic exercises that extend Critter, with a board for each.
// On "stuck" two magnetic chameleons never meet, and on "unstuck", which has the
// same rocks, two geckos do.
//
//	go run ./examples/critters
//	go run ./examples/critters -view kingcrab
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
	board.KindOf[ChameleonCritter]('c'),
	board.KindOf[RockHound]('h'),
	board.KindOf[CrabCritter]('r'),
	{Glyph: 'b', New: func() actor.Actor { return &BlusterCritter{Courage: 2} }},
	board.KindOf[KingCrab]('k'),
	board.KindOf[MagneticChameleon]('m'),
}

func main() {
	gallery.Main(boards, []string{"chameleon", "rockhound", "crab", "bluster", "kingcrab", "magnetic", "stuck", "unstuck"}, kinds...)
}
