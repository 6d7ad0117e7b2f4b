package main

// SortedByNeighbors reports whether values are in order, by comparing each with
// the next.
func SortedByNeighbors(values []int, less func(a, b int) bool) bool {
	for i := 1; i < len(values); i++ {
		if less(values[i], values[i-1]) {
			return false
		}
	}
	return true
}

// SortedByEveryPair reports whether values are in order, by comparing each with
// every later one.
func SortedByEveryPair(values []int, less func(a, b int) bool) bool {
	for i, earlier := range values {
		for _, later := range values[i+1:] {
			if less(later, earlier) {
				return false
			}
		}
	}
	return true
}
