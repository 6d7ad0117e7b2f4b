package actor_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func itself[T any](value T) T { return value }

func TestChoicesAreFair(t *testing.T) {
	w, nan := newWorld(1, 1), math.NaN()
	places := slices.Values([]int{0, 1, 2, 3, 4, 5, 6})
	checkUniform(t, 7, func() int { return first(actor.Pick(w, places)) })

	scores := []float64{nan, -3, -1, -2, -1, nan, -1}
	checkUniform(t, 3, func() int { return first(actor.Best(w, places, func(i int) float64 { return scores[i] })) })

	weights, counts := []float64{0, 1, -2, 0.5, nan, 6, 2.5}, map[int]int{}
	for range 20_000 {
		counts[first(actor.Weighted(w, places, func(i int) float64 { return weights[i] }))]++
	}
	Equal(t, "items chosen", len(counts), 4)
	checkChiSquared(t, counts, func(i int) float64 { return 2000 * weights[i] })

	weights = []float64{1, math.Inf(1), math.MaxFloat64, 0, math.Inf(1), 1, 1}
	checkUniform(t, 3, func() int { return first(actor.Weighted(w, places, func(i int) float64 { return weights[i] })) })
}

func TestBestIsTheHighest(t *testing.T) {
	w := newWorld(1, 1)
	for range 500 {
		scores := make([]int, 1+w.Rand().IntN(6))
		for i := range scores {
			scores[i] = w.Rand().IntN(7) - 4
		}
		Equal(t, fmt.Sprint(scores), first(actor.Best(w, slices.Values(scores), itself)), slices.Max(scores))
	}
	Equal(t, "the last word", first(actor.Best(w, slices.Values([]string{"", "b", "a"}), itself)), "b")
}

func TestNothingToChooseDrawsNoChance(t *testing.T) {
	w := newWorld(1, 1)
	before := w.Fingerprint()
	_, picked := actor.Pick(w, slices.Values([]int{}))
	_, best := actor.Best(w, slices.Values([]float64{math.NaN()}), itself)
	_, weighted := actor.Weighted(w, slices.Values([]float64{0, -1, math.NaN()}), itself)
	Equal(t, "chosen, or drawn", picked || best || weighted || w.Fingerprint() != before, false)
}

// Users' golden runs depend on these choices, so they must never change.
func TestASeedAlwaysGivesTheSameChoices(t *testing.T) {
	w, got := newWorld(1, 1, actor.WithSeed(42)), [3]string{}
	digits := slices.Values([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
	for range 30 {
		got[0] += fmt.Sprint(first(actor.Pick(w, digits)))
		got[1] += fmt.Sprint(first(actor.Best(w, digits, func(d int) int { return d % 3 })))
		got[2] += fmt.Sprint(first(actor.Weighted(w, digits, func(d int) float64 { return float64(d) * 0.1 })))
	}
	Equal(t, "choices", got, [3]string{"431707848803916670232635015966", "585588222282252252858582555588", "944787563187388425897649338888"})
}

func TestChoosingAllocatesNothing(t *testing.T) {
	w, here := newWorld(9, 9), grid.At(4, 4)
	food := grid.Over[float64](w.Bounds())
	OK(t, w.Scatter(40, rock))
	Equal(t, "allocations", testing.AllocsPerRun(20, func() {
		actor.Best(w, w.Bounds().Sides(here), food.At)
		actor.Best(w, w.Bounds().Disc(here, 3), func(loc grid.Location) int { return -w.Distance(here, loc) })
		actor.Weighted(w, w.Bounds().Neighbors(here), food.At)
		actor.Pick(w, w.EmptyNeighbors(here))
		actor.Pick(w, w.Neighbors(here))
	}), 0)
}
