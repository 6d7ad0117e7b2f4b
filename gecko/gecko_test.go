package gecko_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

type recording struct {
	Name, Outcome string
	Frames        []struct {
		Picture  []string
		Bearings []grid.Direction
	}
}

func start(picture string, options ...gecko.Option) (*actor.World, []*gecko.PsychicGecko) {
	w := Must(Must(board.Parse(picture, board.Kind{Glyph: 'G', New: func() actor.Actor { return gecko.New(options...) }})).World())
	return w, slices.Collect(actor.All[*gecko.PsychicGecko](w))
}

// meet reports whether a pair meets within four steps for each cell.
func meet(t testing.TB, w *actor.World, pair []*gecko.PsychicGecko) bool {
	for range 4*w.Bounds().Area() + 10 {
		if pair[0].Location().Distance(pair[1].Location()) == 1 {
			return true
		}
		OK(t, w.Step())
	}
	return false
}

func TestGeckosMatchJava(t *testing.T) {
	Conformance(t, func(t *testing.T, dir string) {
		for _, r := range JSONLines[recording](t, filepath.Join(dir, "geckos.jsonl")) {
			w, _ := start(strings.Join(r.Frames[0].Picture, "\n"))
			for step, frame := range r.Frames {
				what := fmt.Sprint(r.Name, " step ", step)
				Equal(t, what, strings.Fields(board.Picture(w)), frame.Picture)
				var bearings []grid.Direction
				for g := range actor.All[*gecko.PsychicGecko](w) {
					bearings = append(bearings, g.Direction())
				}
				Equal(t, what, bearings, frame.Bearings)
				OK(t, w.Step())
			}
		}
	})
}

func TestCourseReports(t *testing.T) {
	Conformance(t, func(t *testing.T, dir string) { gridtest.Course[*gecko.PsychicGecko](t, filepath.Join(dir, "course")) })
}

func TestPatienceMendsEveryStrandedBoard(t *testing.T) {
	Conformance(t, func(t *testing.T, dir string) {
		stranded := 0
		for _, r := range JSONLines[recording](t, filepath.Join(dir, "geckos.jsonl")) {
			if r.Outcome == "stranded" {
				stranded++
				w, pair := start(strings.Join(r.Frames[0].Picture, "\n"), gecko.WithPatience(4))
				Equal(t, r.Name, meet(t, w, pair), true)
			}
		}
		Equal(t, "there are stranded boards", stranded > 1, true)
	})
}

// connected is a plain flood fill round the rocks.
func connected(w *actor.World, from, to grid.Location) bool {
	reached := []grid.Location{from}
	for i := 0; i < len(reached); i++ {
		for next := range w.Bounds().Neighbors(reached[i]) {
			if !actor.Is[*actor.Rock](w.At(next)) && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return slices.Contains(reached, to)
}

func TestPatientGeckosMeetExactlyWhenThereIsARoute(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range 500 {
		patience := []int{0, 1, 4}[seed%3]
		w := Must(actor.NewWorld(3+seed%11, 4+seed%13, actor.WithSeed(uint64(seed)), actor.WithOrder(actor.Order(seed/3%3))))
		OK(t, w.Scatter(2, func() actor.Actor { return gecko.New(gecko.WithPatience(patience)) }))
		OK(t, w.Scatter(w.Bounds().Area()*(30+seed%35)/100, func() actor.Actor { return new(actor.Rock) }))
		pair := slices.Collect(actor.All[*gecko.PsychicGecko](w))
		want := connected(w, pair[0].Location(), pair[1].Location())
		outcomes[want]++
		Equal(t, fmt.Sprint("seed ", seed, " meets"), meet(t, w, pair), want)
		if want && patience == 0 {
			Equal(t, fmt.Sprint("seed ", seed, " flowers"), actor.Count[*actor.Flower](w), 0)
		}
	}
	Equal(t, "both outcomes were tried", min(outcomes[true], outcomes[false]) > 20, true)
}

func TestALoneGeckoDoesNotSearch(t *testing.T) { gridtest.New(t, "G..").Expect(1, "G..") }

func TestAGeckoAimsAtTheNearestAndStopsAtAny(t *testing.T) {
	w, geckos := start("G....G..G")
	OK(t, geckos[1].Act(w))
	Equal(t, "nearest", board.Picture(w), "G....G**G\n")
	w, geckos = start("G..G..G")
	OK(t, geckos[1].Act(w))
	Equal(t, "a tie", board.Picture(w), "G**G..G\n")
	w, geckos = start("G#G...G")
	OK(t, geckos[1].Act(w))
	Equal(t, "the nearest walled off", board.Picture(w), "G#G***G\n")
}

func TestAnEmbeddedGeckoCountsAsOne(t *testing.T) {
	type tokay struct{ gecko.PsychicGecko }
	gridtest.New(t, "t...G", board.KindOf[tokay]('t')).Expect(3, ".tG..")
}

func TestOddWorldsAreRefused(t *testing.T) {
	for _, setting := range []string{"Wrap", "Stacking"} {
		w, _ := start(setting + "\nG...G")
		Fails(t, w.Step(), "wrapping or stacking world")
	}
}

// BenchmarkCorridor is one search along a winding corridor. The time and memory
// a cell should not grow with the size.
func BenchmarkCorridor(b *testing.B) {
	for _, side := range []int{512, 1024, 2048} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			picture := strings.NewReplacer("S", "G", "E", "G").Replace(Corridor(side))
			PerCell(b, side*side/2, func() func() {
				w, pair := start(picture)
				return func() {
					OK(b, pair[0].Act(w))
					Equal(b, "the far end is planted", actor.Is[*actor.Flower](w.At(pair[1].Location().Adjacent(grid.East))), true)
				}
			})
		})
	}
}
