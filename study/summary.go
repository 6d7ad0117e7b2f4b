package study

import (
	"slices"

	"github.com/gridworld/gridworld/internal/series"
)

// A Summary describes some values, and invents none: NaN, or a value that was
// not recorded, is left out. Only a series of [Counts] is 0 where its kind is
// absent. A figure that needs more values than there are is NaN.
type Summary struct {
	N                int     // the number of values
	Mean, SD         float64 // SD is the sample standard deviation
	Low, High        float64 // the mean's 95% interval, by Student's t
	Min, Median, Max float64
}

// Summarize describes values.
func Summarize(values []float64) Summary { return Summary(series.Summarize(slices.Clone(values))) }

// Summary describes the value of a series at each run's last step, wherever
// that run stopped. It pools all the runs, so pick out one value of the
// parameters first, with [Results.Where]. For a name that no run has, N is 0.
func (results Results[P]) Summary(name string) Summary {
	var tally series.Tally
	results.addEndings(&tally, 0)
	return Summary(tally.Summary(0, name))
}

func (results Results[P]) addEndings(tally *series.Tally, group int) {
	for _, result := range results {
		if table := &result.Recording.table; len(table.Steps) > 0 {
			tally.Add(group, table, len(table.Steps)-1)
		}
	}
}

// SummaryByStep describes a series at each of [Results.StepNumbers], or returns nil
// if no run has it. A run that has stopped has no later steps.
func (results Results[P]) SummaryByStep(name string) []Summary {
	if !results.have(name) {
		return nil
	}
	var tally series.Tally
	steps := results.StepNumbers()
	for i, step := range steps {
		for _, result := range results {
			if position, found := slices.BinarySearch(result.Recording.table.Steps, step); found {
				tally.Add(i, &result.Recording.table, position)
			}
		}
	}
	summaries := make([]Summary, len(steps))
	for i := range summaries {
		summaries[i] = Summary(tally.Summary(i, name))
	}
	return summaries
}
