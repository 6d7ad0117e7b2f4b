package main

func Example() {
	main()
	// Output:
	// The mean of 10 runs:
	// step   sheep  wolves   grass
	//    0    60.0    40.0   312.0
	//   10    73.5    57.8   241.0
	//   25    51.7    41.9   327.0
	//   50    68.0    24.3   294.1
	//  100    91.1    18.8   245.8
}
