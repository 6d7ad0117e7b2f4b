package main

import (
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
)

// courtshipCap is the most steps that two geckos are given to meet.
const courtshipCap = 10_000

// A courtship watches two geckos, to tell when there is no more to see.
type courtship struct {
	world   *actor.World
	geckos  []*gecko.PsychicGecko
	failure error

	// seen is the step at which each board first appeared. It is nil where a
	// repeat proves nothing, because of chance or of a gecko's patience.
	seen map[uint64]int
	seed maphash.Seed
}

func newCourtship(w *actor.World, classic bool) *courtship {
	c := &courtship{world: w, geckos: slices.Collect(actor.All[*gecko.PsychicGecko](w)), seed: maphash.MakeSeed()}
	if classic && w.Order() != actor.Shuffled && actor.Count[*actor.Critter](w) == 0 {
		c.seen = map[uint64]int{}
	}
	return c
}

// isOver looks at the world before the first step and after each.
func (c *courtship) isOver() bool {
	w, a, b := c.world, c.geckos[0], c.geckos[1]
	switch {
	case !a.InWorld() || !b.InWorld():
		c.failure = fmt.Errorf("the geckos cannot meet: one was eaten in step %d", w.Steps())
	case w.Distance(a.Location(), b.Location()) <= 1:
		return true
	case w.Steps() == 1 && !c.hasRoute(): // one step shows the search; rocks never move
		c.failure = errors.New("the geckos cannot meet: there is no route between them")
	case w.Steps() == courtshipCap:
		c.failure = fmt.Errorf("the geckos have not met by the cap of %d steps; give --steps to run longer", courtshipCap)
	case c.seen != nil:
		state := c.state()
		if first, repeated := c.seen[state]; repeated {
			c.failure = fmt.Errorf("the geckos are stranded: step %d repeats step %d; try --gecko patient", w.Steps(), first)
		}
		c.seen[state] = w.Steps()
	}
	return c.failure != nil
}

func (c *courtship) hasRoute() bool {
	_, err := maze.Route(c.world.Bounds(), c.geckos[0].Location(), c.geckos[1].Location(), maze.Eight, func(loc grid.Location) bool {
		return !actor.Is[*actor.Rock](c.world.At(loc))
	})
	return err == nil
}

// state hashes all that decides what happens next, which colours do not.
func (c *courtship) state() uint64 {
	var h maphash.Hash
	h.SetSeed(c.seed)
	for a := range actor.All[actor.Actor](c.world) {
		h.WriteString(actor.Kind(a))
		maphash.WriteComparable(&h, [3]int{a.Location().Row, a.Location().Col, int(a.Direction())})
	}
	return h.Sum64()
}

// conclude says how it ended.
func (c *courtship) conclude() error {
	if c.failure == nil {
		fmt.Fprintf(os.Stderr, "gridworld: the geckos met at step %d\n", c.world.Steps())
	}
	return c.failure
}
