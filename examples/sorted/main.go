// Sorted counts the element reads of two ways to tell whether a slice is sorted,
// in the best and the worst case, beside the formulas.
package main

import (
	"fmt"
	"slices"
)

// A reader gives the element at an index.
type reader func(i int) int

// byNeighbors compares each element with the next.
func byNeighbors(n int, at reader) bool {
	for i := range n - 1 {
		if at(i) > at(i+1) {
			return false
		}
	}
	return true
}

// byEveryPair compares each element with every later one.
func byEveryPair(n int, at reader) bool {
	for i := range n {
		for j := i + 1; j < n; j++ {
			if at(i) > at(j) {
				return false
			}
		}
	}
	return true
}

func reads(isSorted func(int, reader) bool, values []int) (count int) {
	isSorted(len(values), func(i int) int {
		count++
		return values[i]
	})
	return count
}

func main() {
	fmt.Println("The best case has its first two out of order. The worst case is sorted.")
	fmt.Println()
	fmt.Println("         neighbouring pairs              every pair")
	const row = "%5v | %5v %3v %7v %7v | %5v %3v %8v %8v\n"
	fmt.Printf(row, "n", "best", 2, "worst", "2(n-1)", "best", 2, "worst", "n(n-1)")
	for n := 2; n <= 2048; n *= 4 {
		worst := make([]int, n)
		for i := range worst {
			worst[i] = i
		}
		best := slices.Concat([]int{1, 0}, worst[2:])
		fmt.Printf(row, n,
			reads(byNeighbors, best), 2, reads(byNeighbors, worst), 2*(n-1),
			reads(byEveryPair, best), 2, reads(byEveryPair, worst), n*(n-1))
	}
}
