// Package town is Schelling's model of segregation: residents of two groups
// move house until enough of their neighbours are like themselves.
package town

import (
	"image/color"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/render"
)

// Steps is the length of a standard run.
const Steps = 20

// A Plan holds the model's parameters.
type Plan struct {
	Side      int // of the square grid
	Residents int
	Radius    int // of a neighbourhood
	Min       int // own-group neighbours that a resident wants
}

// The two standard sizes.
var (
	Small = Plan{Side: 40, Residents: 1000, Radius: 1, Min: 3}
	Large = Plan{Side: 100, Residents: 8000, Radius: 2, Min: 8}
)

// A Resident's group is its tag, 1 or 2.
type Resident struct {
	actor.Base
	Moves int
	plan  *Plan
}

// Act moves to a random empty cell if too few neighbours are alike.
func (r *Resident) Act(w *actor.World) error {
	if r.alike(w) >= r.plan.Min {
		return nil
	}
	home, ok := w.RandomEmpty()
	if !ok {
		return nil
	}
	r.Moves++
	return w.Move(r, home)
}

func (r *Resident) alike(w *actor.World) int {
	return w.CountTagged(r.Location(), r.plan.Radius, r.Tag())
}

// Color shows the group.
func (r *Resident) Color() color.RGBA {
	if r.Tag() == 1 {
		return color.RGBA{R: 0xf2, G: 0x8e, B: 0x2b, A: 0xff}
	}
	return color.RGBA{R: 0x3b, G: 0x82, B: 0xc4, A: 0xff}
}

// Sprite makes a resident a plain disc.
func (*Resident) Sprite() render.Sprite { return render.Disc }

// Setup scatters two equal groups.
func (p Plan) Setup(seed uint64) (*actor.World, error) {
	w, err := actor.NewWorld(p.Side, p.Side, actor.WithSeed(seed), actor.WithOrder(actor.Shuffled))
	if err != nil {
		return nil, err
	}
	return w, w.Scatter(p.Residents, func() actor.Actor {
		r := &Resident{plan: &p}
		r.SetTag(uint8(1 + w.Len()%2))
		return r
	})
}

// Measure records the mean number of own-group neighbours, and the moves so far.
func Measure(w *actor.World, record func(series string, value float64)) {
	alike, moves := 0, 0
	for r := range actor.All[*Resident](w) {
		alike += r.alike(w)
		moves += r.Moves
	}
	record("alike", float64(alike)/float64(w.Len()))
	record("moves", float64(moves))
}
