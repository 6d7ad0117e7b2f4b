package gecko_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestPatientGeckosInLineMeetOnIt(t *testing.T) {
	for _, ends := range [][2]grid.Location{{grid.At(10, 2), grid.At(10, 18)}, {grid.At(1, 7), grid.At(20, 7)}} {
		w, pair := Must(actor.NewWorld(21, 21)), []*gecko.PsychicGecko{gecko.New(gecko.WithPatience(0)), gecko.New(gecko.WithPatience(0))}
		OK(t, w.Add(pair[0], ends[0]), w.Add(pair[1], ends[1]))
		Equal(t, "they meet", meet(t, w, pair), true)
		for _, g := range pair {
			Equal(t, "the way back", g.Location().Row == ends[0].Row || g.Location().Col == ends[0].Col, true)
		}
	}
}

// The route is one of several with the fewest diagonals.
func TestGoldenPlantedRoute(t *testing.T) {
	w, pair := start("G...#....\n....#....\n.........\n........G", gecko.WithPatience(0))
	OK(t, pair[0].Act(w))
	Equal(t, "board", strings.Fields(board.Picture(w)), []string{"G...#....", ".*..#....", "..*......", "...*****G"})
}

func TestPatientGeckosMeetAmongStrayFlowers(t *testing.T) {
	for seed := range 200 {
		w := Must(actor.NewWorld(3+seed%9, 4+seed%11, actor.WithSeed(uint64(seed)), actor.WithOrder(actor.Order(seed/3%3))))
		OK(t, w.Scatter(2, func() actor.Actor { return gecko.New(gecko.WithPatience(seed % 3)) }))
		OK(t, w.Scatter(w.Bounds().Area()*(seed%40)/100, func() actor.Actor { return new(actor.Rock) }))
		OK(t, w.Scatter(w.Bounds().Area()*(seed%7)/20, func() actor.Actor { return new(actor.Flower) }))
		pair := slices.Collect(actor.All[*gecko.PsychicGecko](w))
		want := connected(w, pair[0].Location(), pair[1].Location())
		Equal(t, fmt.Sprint("seed ", seed, " meets"), meet(t, w, pair), want)
	}
}
