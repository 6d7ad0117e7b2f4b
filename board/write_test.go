package board_test

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

type (
	Wanderer struct{ actor.Base }
	Badger   struct{ Wanderer }
	Beetle   struct{ actor.Bug }
)

func (*Wanderer) Act(*actor.World) error { return nil }

func TestWritingAndReadingBack(t *testing.T) {
	own := []board.Kind{board.KindOf[Wanderer]('é'), {Name: "Dor", New: func() actor.Actor { return new(Beetle) }}}
	kinds := append(board.Builtins(), own...)
	for seed := range 60 {
		options := []actor.Option{actor.WithSeed(math.MaxUint64 - uint64(seed)), actor.WithOrder(actor.Order(seed % 3))}
		options = append(options, []actor.Option{actor.WithWrap(), actor.WithStacking()}[seed%4/2:1+seed%2]...)
		w := Must(actor.NewWorld(1+seed%5, 2+seed%7, options...))
		random := w.Rand()
		OK(t, w.Scatter(w.Bounds().Area()-1, func() actor.Actor {
			if w.Chance(0.3) {
				return new(actor.Rock)
			}
			a := kinds[random.IntN(len(kinds))].New()
			a.SetDirection(grid.Direction(random.IntN(360)))
			if w.Chance(0.5) {
				a.SetColor(color.NRGBA{R: uint8(random.Uint32()), B: 9, A: uint8(200 + random.IntN(56))})
			}
			return a
		}))
		for a := range actor.All[actor.Actor](w) {
			w.Move(a, grid.At(0, random.IntN(2))) // refused unless the world stacks
		}
		Equal(t, "read back", summary(Must(Must(board.Parse(written(t, w, own...), own...)).World())), summary(w))
	}
}

func TestGlyphsOfOtherKinds(t *testing.T) {
	w := Must(actor.NewWorld(1, 3))
	OK(t, w.Add(new(Wanderer), grid.At(0, 0)), w.Add(new(Badger), grid.At(0, 1)), w.Add(new(Beetle), grid.At(0, 2)))
	Equal(t, "unregistered", board.Picture(w), "WbB\n")
	Equal(t, "registered", board.Picture(w, board.KindOf[Beetle]('@')), "Wb@\n")
	OK(t, w.Replace(new(actor.Bug), grid.At(0, 1)))
	Equal(t, "taken over", board.Picture(w, board.KindOf[Wanderer]('B')), "Bbb\n")
}

func TestBadKinds(t *testing.T) {
	for want, kinds := range map[string][]board.Kind{
		"needs a New":               {{Name: "Ghost"}},
		"cannot have the glyph '.'": {board.KindOf[Beetle]('.')},
		"needs another Name":        {{Name: "Seed", New: func() actor.Actor { return new(Beetle) }}},
		"both have the glyph 'x'":   {board.KindOf[Beetle]('x'), board.KindOf[Badger]('x')},
		"two kinds have the name":   {board.KindOf[Beetle]('x'), board.KindOf[Beetle]('y')},
	} {
		_, err := board.Parse(".", kinds...)
		Fails(t, err, want)
	}
}

func TestTurnsAndPilesKeepTheirOrders(t *testing.T) {
	sample := string(Must(os.ReadFile(filepath.Join(Root(t), "testdata", "formats", "board-v2", "layers.board.txt"))))
	w := Must(Must(board.Parse(sample)).World())
	var pile []string
	for a := range w.AllAt(grid.At(0, 0)) {
		pile = append(pile, fmt.Sprint(actor.Kind(a), actor.ID(a)))
	}
	Equal(t, "the pile, from the top", pile, []string{"Bug1", "Flower3", "Critter2"})
	Equal(t, "written again", written(t, w), sample)

	w = Must(Must(board.Parse("Grid 3 3\nStacking\nOrder Added\n" + strings.Repeat("Critter 1 1\nBug 0 0\nBug 2 1\n", 3))).World())
	for range 20 {
		OK(t, w.Step())
		again := Must(Must(board.Parse(written(t, w))).World())
		Equal(t, "piles", summary(again), summary(w))
		Equal(t, "turns", written(t, again), written(t, w))
	}
}
