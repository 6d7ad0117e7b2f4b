package study

import (
	"maps"
	"math"
	"slices"
)

// A Result is one finished run.
type Result[P any] struct {
	Index     int // the column "run" of the CSV
	Seed      uint64
	Params    P
	Recording *Recording

	Stopped bool   // the world's Stop ended the run
	Reason  string // that was given to Stop
}

// Results are finished runs in order of index.
type Results[P any] []Result[P]

// Where returns the runs whose parameters satisfy keep.
func (results Results[P]) Where(keep func(P) bool) (kept Results[P]) {
	for _, result := range results {
		if keep(result.Params) {
			kept = append(kept, result)
		}
	}
	return kept
}

// StepNumbers returns the steps that any of the runs recorded, in order.
func (results Results[P]) StepNumbers() []int {
	steps := map[int]bool{}
	for _, result := range results {
		for _, step := range result.Recording.table.Steps {
			steps[step] = true
		}
	}
	return slices.Sorted(maps.Keys(steps))
}

// Mean returns the mean of a series at each of [Results.StepNumbers], over the
// runs that recorded that step, or nil if no run has that series. It skips NaN,
// and takes a value that was not recorded as 0, which [Results.SummaryByStep] does
// not. For runs that stop at different steps, [Results.Summary] has the mean of
// their last values.
//
// It pools all the runs, so pick out one value of the parameters first, with
// [Results.Where].
func (results Results[P]) Mean(name string) []float64 {
	if !results.have(name) {
		return nil
	}
	steps := results.StepNumbers()
	sums, runs := make([]float64, len(steps)), make([]int, len(steps))
	for _, result := range results {
		c := result.Recording.table.Find(name)
		for position, step := range result.Recording.table.Steps {
			var value float64
			if c != nil {
				value = c.Values[position]
			}
			if i, _ := slices.BinarySearch(steps, step); !math.IsNaN(value) {
				sums[i] += value
				runs[i]++
			}
		}
	}
	for i := range sums {
		sums[i] /= float64(runs[i])
	}
	return sums
}

func (results Results[P]) have(name string) bool {
	return slices.ContainsFunc(results, func(r Result[P]) bool { return r.Recording.table.Find(name) != nil })
}
