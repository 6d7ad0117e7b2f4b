package main

func Example() {
	main()
	// Output:
	// After 20 steps, the mean of 10 runs:
	// own-group neighbours 5.259
	// moves in all         1700
}
