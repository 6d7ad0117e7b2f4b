package maze

import "github.com/gridworld/gridworld/grid"

// band returns a label's key in a flood. A band is no wider than a step, so no
// cell can improve on another in its band, and their order does not matter.
func (l label) band() cost { return cost(uint64(l) / (grid.MaxCells << 3)) }

// flood is Dijkstra's search, backward from the goals, so a step pays for the
// cell that the search leaves. A wall gets a label, and passes none on. Of equal
// costs, the label with the lowest heading wins.
func (s *survey) flood() error {
	var onward [8][]step // from an inland cell, by the heading back
	for back := range heading(8) {
		onward[back] = s.appendSteps(make([]step, 0, 8), grid.At(1, 1), s.moves.onward(back))
	}
	for leads := s.frontier.popAll(); len(leads) > 0; leads = s.frontier.popAll() {
		for _, next := range leads {
			from := next.location()
			cell := cellNumber(s.bounds, from)
			here := *s.labels.find(cell)
			if next.key != here.band() {
				continue // a cheaper way to it has been followed
			}
			if here.cost() >= s.tooDear {
				return errTooDear
			}
			price := cost(s.price(from))
			if price < 1 && here != 0 {
				continue
			}
			steps := onward[here.back()]
			if here == 0 || !s.isInland(from) {
				steps = s.exits(from)
			}
			price = max(1, min(price, maxCost+1))
			offers := [2]label{ // for a straight step, and a diagonal one
				newLabel(min(here.cost()+s.fare(east, price), s.tooDear), 0),
				newLabel(min(here.cost()+s.fare(east+1, price), s.tooDear), 0),
			}
			for i := range steps {
				step := &steps[i]
				known := s.labels.find(cell + uint(step.cells))
				if known == nil {
					known = s.labels.at(cell + uint(step.cells))
				}
				if offer, old := offers[step.back&1]|label(step.back), *known; offer < old && !(s.moves == Octile && s.cutsCorner(from, step)) {
					if *known = offer; offer.band() < old.band() {
						s.frontier.push(step.from(from), offer.band())
					}
				}
			}
		}
	}
	return nil
}

// onward returns the headings from a cell to the neighbours that are not also
// one step from the cell behind it, which has made them a better offer.
func (m Moves) onward(back heading) headings {
	behind := back.alone()
	if m == Eight {
		behind |= back.turn(-1).alone() | back.turn(+1).alone()
		if !back.diagonal() {
			behind |= back.turn(-2).alone() | back.turn(+2).alone()
		}
	}
	return m.allowed() &^ behind
}
