package study

// A Result is one finished run.
type Result[P any] struct {
	Index     int // the column "run" of the CSV
	Seed      uint64
	Params    P
	Recording *Recording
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

// Mean returns the mean of a series for each step recorded, or nil if no run
// has that series. It pools all the runs, so pick out one value of the
// parameters first, with [Results.Where].
func (results Results[P]) Mean(name string) []float64 {
	var sums []float64
	for _, result := range results {
		values := result.Recording.series[name]
		sums = append(sums, make([]float64, max(0, len(values)-len(sums)))...)
		for i, value := range values {
			sums[i] += value
		}
	}
	for i := range sums {
		sums[i] /= float64(len(results))
	}
	return sums
}
