package gecko

import (
	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/stack"
)

// search is the classic search: depth first, toward the mate, with a bean on
// every cell tried. On reaching a gecko it turns the beans of its trail into
// flowers. The other beans stay until they act.
func (g *PsychicGecko) search(w *actor.World, mate grid.Location) error {
	var trail stack.Slice[grid.Location]
	trail.Push(g.Location())
	for here, err := trail.Peek(); err == nil; here, err = trail.Peek() {
		next, ok := mostDirect(w, here, mate)
		if !ok {
			trail.Pop()
			continue
		}
		if err := w.Add(new(PsychicBean), next); err != nil {
			return err
		}
		trail.Push(next)
		if g.touchesMate(w, next) {
			break
		}
	}
	for loc := range trail.All() {
		if loc == g.Location() {
			break
		}
		if err := w.Replace(new(actor.Flower), loc); err != nil {
			return err
		}
	}
	return nil
}

// mostDirect returns the empty neighbour of here that lies most nearly toward
// the mate, the first from north clockwise if two tie.
func mostDirect(w *actor.World, here, mate grid.Location) (best grid.Location, found bool) {
	aim, least := here.Toward(mate), 360
	for d := range grid.Compass() {
		if next := here.Adjacent(d); w.IsEmpty(next) && d.AngleTo(aim) < least {
			best, least, found = next, d.AngleTo(aim), true
		}
	}
	return best, found
}
