package actor_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// A follower proposes the cell that it faces.
type follower struct{ actor.Base }

func (f *follower) Act(w *actor.World) error {
	if ahead := f.Location().Adjacent(f.Direction()); w.Bounds().Contains(ahead) {
		return w.Propose(f, ahead)
	}
	return nil
}

func followers(t *testing.T, start string) *gridtest.Run {
	var kinds []board.Kind
	for i, glyph := range "^>v<" {
		kinds = append(kinds, board.Kind{Glyph: glyph, Name: fmt.Sprint("Follower", i), New: func() actor.Actor {
			f := new(follower)
			f.SetDirection(grid.Direction(90 * i))
			return f
		}})
	}
	return gridtest.New(t, start, kinds...)
}

func occupied(w *actor.World) (cells string) {
	for loc := range w.Bounds().Locations() {
		cells += map[bool]string{true: ".", false: "o"}[w.IsEmpty(loc)]
	}
	return cells
}

func TestQueuesAdvanceAndRingsStay(t *testing.T) {
	for start, want := range map[string]string{
		">>>..":    ".ooo.",
		"..<<<":    ".ooo.",
		">>#.":     "ooo.",
		".><.":     ".oo.",
		">v.\n^<.": "oo.oo.",
		">v\n.<":   ".ooo",
	} {
		run := followers(t, start)
		before := slices.Collect(actor.All[*follower](run.World()))
		run.Step(1)
		Equal(t, start, occupied(run.World()), want)
		Equal(t, "followers", actor.Count[*follower](run.World()), len(before))
	}
}

func TestProposalsAgainstBruteForce(t *testing.T) {
	everyWorld(t, func(t *testing.T, options []actor.Option) {
		for _, size := range [][2]int{{1, 1}, {1, 2}, {2, 2}, {1, 9}, {4, 4}} {
			w := newWorld(size[0], size[1], options...)
			from, to := map[actor.Actor]grid.Location{}, map[actor.Actor]grid.Location{}
			propose := func(p *puppet, w *actor.World) error {
				from[p], to[p] = p.Location(), p.Location()
				for range w.Rand().IntN(3) {
					if loc, ok := w.Bounds().Resolve(p.Location().Adjacent(w.RandomDirection())); ok {
						to[p] = loc
						OK(t, w.Propose(p, loc))
					}
				}
				Equal(t, "place before the turns end", p.Location(), from[p])
				return nil
			}
			OK(t, w.Scatter((w.Bounds().Area()*3+3)/4, func() actor.Actor { return &puppet{act: propose} }))
			w.AfterStep(func(*actor.World) error { return checkProposals(w, from, to) })
			OK(t, w.Run(t.Context(), 100))
		}
	})
}

// checkProposals judges the moves made, whoever won the lots.
func checkProposals(w *actor.World, from, to map[actor.Actor]grid.Location) error {
	was := map[grid.Location]actor.Actor{}
	for a, loc := range from {
		was[loc] = a
	}
	for a := range from {
		switch stayed := a.Location() == from[a]; {
		case a.Location() != to[a] && (!stayed || w.Stacks()):
			return fmt.Errorf("%v did not go to %v", a, to[a])
		case w.Stacks():
		case w.At(a.Location()) != a || w.IsEmpty(to[a]):
			return fmt.Errorf("%v shares its cell, or nobody took the cell that it asked for", a)
		case !stayed:
			ahead := a
			for range len(from) {
				ahead = was[to[ahead]]
				if ahead == nil {
					break
				}
			}
			if ahead != nil {
				return fmt.Errorf("%v moved in a ring", a)
			}
		}
	}
	return nil
}

func TestEachClaimantIsAsLikelyToWin(t *testing.T) {
	w, center := followers(t, ".v.\n>.<\n.^.").World(), grid.At(1, 1)
	checkUniform(t, 4, func() grid.Direction {
		OK(t, w.Step())
		winner := w.At(center)
		OK(t, w.Move(winner, center.Adjacent(winner.Direction()+grid.Back)))
		return winner.Direction()
	})
}

func TestProposalsAreCancelledOrRefused(t *testing.T) {
	w, p, home, away := newWorld(1, 2), new(puppet), grid.At(0, 0), grid.At(0, 1)
	OK(t, w.Add(p, home))
	Fails(t, w.Propose(p, away), "cannot propose to move puppet to (0, 1)", "only during a turn")
	for name, after := range map[string]func() error{
		"withdrawn":      func() error { return w.Propose(p, home) },
		"added again":    func() error { return errors.Join(w.Remove(p), w.Add(p, home)) },
		"a failed step":  func() error { return io.EOF },
		"a step's panic": func() error { panic(io.EOF) },
	} {
		p.act = func(*puppet, *actor.World) error { return errors.Join(w.Propose(p, away), after()) }
		func() {
			defer func() { _ = recover() }()
			w.Step()
		}()
		p.act = nil
		OK(t, w.Step())
		Equal(t, name, p.Location(), home)
	}
	p.act = func(*puppet, *actor.World) error {
		OK(t, w.Propose(p, away))
		Equal(t, "refusals", errors.Is(w.Propose(p, grid.At(0, 2)), actor.ErrOutside) && errors.Is(w.Propose(nil, home), actor.ErrNotInWorld), true)
		return nil
	}
	w.AfterStep(func(*actor.World) error { return w.Propose(p, home) })
	Fails(t, w.Step(), "after step 9", "only during a turn")
	Equal(t, "place", p.Location(), away)
}

// A jostler proposes a random neighbouring cell.
type jostler struct{ follower }

func (j *jostler) Act(w *actor.World) error {
	j.SetDirection(w.RandomDirection())
	return j.follower.Act(w)
}

// Users' golden runs depend on this history, so it must never change.
func TestASeedAlwaysGivesTheSameWinners(t *testing.T) {
	gridtest.Start(t, func(seed uint64) (*actor.World, error) {
		w := newWorld(4, 5, actor.WithSeed(seed), actor.WithWrap(), actor.WithOrder(actor.Shuffled))
		return w, w.Scatter(12, func() actor.Actor { return new(jostler) })
	}, 42).Golden(6)
}

func queue(t testing.TB, n int) *actor.World {
	w := newWorld(1, n+1000)
	for col := range n {
		f := new(follower)
		f.SetDirection(grid.East)
		OK(t, w.Add(f, grid.At(0, col)))
	}
	OK(t, w.Step())
	return w
}

func TestProposingAllocatesNothing(t *testing.T) {
	w := queue(t, 100)
	Equal(t, "allocations", testing.AllocsPerRun(20, func() { w.Step() }), 0)
	Equal(t, "the tail", occupied(w)[21:23], ".o")
}

// BenchmarkQueue's time for each actor should not grow with the queue.
func BenchmarkQueue(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := queue(b, n)
			for b.Loop() {
				OK(b, w.Step())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/actor")
		})
	}
}
