package main

func Example() {
	main()
	// Output:
	// The best case has its first two out of order. The worst case is sorted.
	//
	//          neighbouring pairs              every pair
	//     n |  best   2   worst  2(n-1) |  best   2    worst   n(n-1)
	//     2 |     2   2       2       2 |     2   2        2        2
	//     8 |     2   2      14      14 |     2   2       56       56
	//    32 |     2   2      62      62 |     2   2      992      992
	//   128 |     2   2     254     254 |     2   2    16256    16256
	//   512 |     2   2    1022    1022 |     2   2   261632   261632
	//  2048 |     2   2    4094    4094 |     2   2  4192256  4192256
}
