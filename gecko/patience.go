package gecko

import (
	"errors"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
)

// plantShortest plants a shortest route to the mate, and reports whether there
// is one. A shortest route never touches itself, so with the flowers beside it
// gone, each gecko has just one flower to go to at every turn.
func (g *PsychicGecko) plantShortest(w *actor.World, mate grid.Location) (bool, error) {
	route, err := maze.Route(w.Bounds(), g.Location(), mate, maze.Eight, func(loc grid.Location) bool {
		a := w.At(loc)
		return a == nil || actor.Is[*actor.Flower](a) || actor.Is[*PsychicBean](a)
	})
	if errors.Is(err, maze.ErrNoPath) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	for _, loc := range route {
		for a := range w.Neighbors(loc) {
			if !actor.Is[*actor.Flower](a) {
				continue
			}
			if err := w.Remove(a); err != nil {
				return false, err
			}
		}
	}
	for _, loc := range route[1 : len(route)-1] {
		if err := w.Replace(new(actor.Flower), loc); err != nil {
			return false, err
		}
	}
	return true, nil
}
