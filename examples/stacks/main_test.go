package main

func Example() {
	main()
	// Output:
	// *stack.Linked[string]
	//   holds 3 [third second first]
	//   popped third
	//   popped second
	//   popped first
	//   underflow: the stack is empty
	// *stack.Slice[string]
	//   holds 3 [third second first]
	//   popped third
	//   popped second
	//   popped first
	//   underflow: the stack is empty
}
