package main

import (
	"slices"
	"testing"
)

func TestSortedByNeighbors(t *testing.T) {
	checkSorted(t, SortedByNeighbors, func(n int) int { return n - 1 })
}

func TestSortedByEveryPair(t *testing.T) {
	checkSorted(t, SortedByEveryPair, func(n int) int { return n * (n - 1) / 2 })
}

// checkSorted checks the answers of isSorted, and how often it compares. For n
// values in order, that is worst(n) times.
func checkSorted(t *testing.T, isSorted func([]int, func(a, b int) bool) bool, worst func(n int) int) {
	ask := func(t *testing.T, values []int) (comparisons int) {
		t.Helper()
		got := isSorted(slices.Clone(values), func(a, b int) bool {
			comparisons++
			return a < b
		})
		if want := slices.IsSorted(values); got != want {
			t.Fatalf("for %v it gave %v, and should give %v", values, got, want)
		}
		return comparisons
	}
	t.Run("answers", func(t *testing.T) {
		for queue := [][]int{{}}; len(queue[0]) <= 5; queue = queue[1:] {
			ask(t, queue[0])
			for value := range 3 {
				queue = append(queue, append(slices.Clone(queue[0]), value))
			}
		}
	})
	t.Run("best case", func(t *testing.T) {
		for values := []int{1, 0}; len(values) < 20; values = append(values, len(values)) {
			if got := ask(t, values); got != 1 {
				t.Fatalf("for %v it called less %d times, and should call it once", values, got)
			}
		}
	})
	t.Run("worst case", func(t *testing.T) {
		for values := []int{0}; len(values) < 20; values = append(values, len(values)) {
			if got, want := ask(t, values), worst(len(values)); got != want {
				t.Fatalf("for %v it called less %d times, and should call it %d times", values, got, want)
			}
		}
	})
}
