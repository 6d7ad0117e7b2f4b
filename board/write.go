package board

import (
	"bufio"
	"cmp"
	"fmt"
	"image/color"
	"io"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/builtin"
	"github.com/gridworld/gridworld/internal/hue"
)

// Write writes w as a board file. Reading it back gives the same settings,
// kinds, cells, directions and colours, but not tags or actors' own fields.
func Write(out io.Writer, w *actor.World, kinds ...Kind) error {
	catalog, err := newCatalog(kinds)
	if err != nil {
		return err
	}
	text := bufio.NewWriter(out)
	fmt.Fprintf(text, "Grid %d %d\nSeed %d\n", w.Rows(), w.Cols(), w.Seed())
	if w.Wraps() {
		fmt.Fprintln(text, "Wrap")
	}
	if w.Stacks() {
		fmt.Fprintln(text, "Stacking")
	}
	if w.Order() != actor.RowMajor {
		fmt.Fprintln(text, "Order", w.Order())
	}

	// Plain rocks go in a picture, where that is the shorter way.
	actors := inFileOrder(w)
	isScenery := func(a actor.Actor) bool { return !w.Stacks() && builtin.IsPlainRock(a) }
	placed := slices.DeleteFunc(slices.Clone(actors), isScenery)
	if rocks := len(actors) - len(placed); 12*rocks > w.Bounds().Area() && catalog.byGlyph['#'] == catalog.byType["Rock"] {
		actors = placed
		text.WriteString(picture(w, nil, func(_ string, a actor.Actor) string {
			if isScenery(a) {
				return "#"
			}
			return string(emptyGlyph)
		}))
	}
	for _, a := range actors {
		name := catalog.nameOf(a)
		if isSetting(name) {
			return fmt.Errorf("cannot write the kind %s, whose name is a setting; give it a board.Kind with another Name", name)
		}
		fmt.Fprintf(text, "%s %d %d %d", name, a.Location().Row, a.Location().Col, a.Direction())
		if c := a.Color(); c != (color.RGBA{}) {
			fmt.Fprint(text, " ", hue.Hex(c))
		}
		fmt.Fprintln(text)
	}
	return text.Flush()
}

// inFileOrder returns the actors in the order added, except that those who
// share a cell trade places so as to come in the order of their arrival.
func inFileOrder(w *actor.World) []actor.Actor {
	actors := slices.SortedFunc(actor.All[actor.Actor](w), byID)
	if !w.Stacks() {
		return actors
	}
	piles := map[grid.Location][]actor.Actor{} // those still to be written, top first
	for i, a := range actors {
		pile, ok := piles[a.Location()]
		if !ok {
			pile = slices.Collect(w.AllAt(a.Location()))
		}
		actors[i], piles[a.Location()] = pile[len(pile)-1], pile[:len(pile)-1]
	}
	return actors
}

func byID[T actor.Actor](a, b T) int { return cmp.Compare(actor.ID(a), actor.ID(b)) }
