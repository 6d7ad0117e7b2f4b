package actor_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

type BoxBug struct {
	actor.Bug
	side, moves int
}

func (b *BoxBug) Act(w *actor.World) error {
	if b.moves < b.side && b.CanMove(w) {
		b.moves++
		return b.Advance(w)
	}
	b.Turn(grid.Right)
	b.moves = 0
	return nil
}

func TestBugsMatchJava(t *testing.T) {
	type recording struct {
		Name       string
		Rows, Cols int
		BoxSides   map[string]int
		Frames     [][]string
	}
	Conformance(t, func(t *testing.T, dir string) {
		for _, r := range JSONLines[recording](t, filepath.Join(dir, "bugs.jsonl")) {
			text := fmt.Sprintf("Grid %d %d\n%s", r.Rows, r.Cols, strings.Join(r.Frames[0], "\n"))
			w := Must(Must(board.Parse(text, board.KindOf[BoxBug](0))).World())
			for b := range actor.All[*BoxBug](w) {
				b.side = r.BoxSides[fmt.Sprint(b.Location().Row, b.Location().Col)]
			}
			for step, want := range r.Frames {
				got := []string{}
				for a := range actor.All[actor.Actor](w) {
					loc, c := a.Location(), a.Color()
					got = append(got, fmt.Sprintf("%s %d %d %d #%02x%02x%02x", actor.Kind(a), loc.Row, loc.Col, a.Direction(), c.R, c.G, c.B))
				}
				Equal(t, fmt.Sprint(r.Name, " step ", step), got, want)
				OK(t, w.Step())
			}
		}
	})
}
