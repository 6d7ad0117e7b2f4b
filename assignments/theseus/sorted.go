package main

// SortedByNeighbors reports whether values are in order, by comparing each with
// the next.
func SortedByNeighbors(values []int, less func(a, b int) bool) bool {
	// TODO: part 4 of README.md.
	return false
}

// SortedByEveryPair reports whether values are in order, by comparing each with
// every later one.
func SortedByEveryPair(values []int, less func(a, b int) bool) bool {
	// TODO: part 4 of README.md.
	return false
}
