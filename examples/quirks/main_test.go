package main

func Example() {
	main()
	// Output:
	// Can the path be a long detour?
	// Yes. The search heads for the mate, and keeps the first path that it finds.
	//
	//   start       step 1      step 9
	//   ....#..     ...*#*.     ....#..
	//   .#.#...     .#*#***     .#.#GG.
	//   #..#...     #.*#***     #..#...
	//   ...G###     ..*G###     ....###
	//   ......G     ...**G.     .......
	//   They meet. Flowers left: 0.
	//
	// Can flowers be left over?
	// Yes. Where the path touches itself a gecko cuts across, and skips the rest.
	//
	//   start       step 1      step 2
	//   .......     ...***.     ...G**.
	//   ...G...     ..*G***     ..G.***
	//   ..#....     .G#****     ..#****
	//   .G#....     ..#**oo     ..#**..
	//   #.#....     #.#*ooo     #.#*...
	//   They meet. Flowers left: 12.
	//
	// Can beans be left over?
	// For one step. Beans on dead ends stay until their own turn comes.
	//
	//   start       step 1      step 2
	//   ..#....     oo#oooo     ..#....
	//   .......     ooooooo     .......
	//   ...G###     oooG###     ....###
	//   ...#..G     ooo#*G.     ...#GG.
	//   They meet. Flowers left: 0.
	//
	// Can the flower path be ambiguous?
	// Yes. Here three flowers touch the upper gecko, which takes the first from north.
	//
	//   start       step 1      step 4
	//   .......     .....*.     .......
	//   .....G.     ....*G*     ....GG.
	//   .....##     ....*##     .....##
	//   ......G     .....G.     .......
	//   They meet. Flowers left: 0.
	//
	// Can a pair with a route never meet?
	// Yes. A search cannot cross flowers, and leftover ones close the only way round.
	//
	//   start       step 1      step 50
	//   ...         .*.         ooo
	//   .G.         *G*         *oo
	//   .#.         *#*         *#G
	//   .##         *##         *##
	//   ...         .**         ooG
	//   ..#         .G#         oo#
	//   ##G         ##.         ##o
	//   They are stranded. Flowers left: 3.
	//
	// The shortest-path gecko, on the same boards:
	//
	//   start       step 1      step 2
	//   ....#..     ....#..     ....#..
	//   .#.#...     .#.#...     .#.#...
	//   #..#...     #..#...     #..#...
	//   ...G###     ...G###     ....###
	//   ......G     ....*G.     ....GG.
	//   They meet. Flowers left: 0.
	//
	//   start       step 1      step 2
	//   .......     .......     .......
	//   ...G...     ..*G...     ..G....
	//   ..#....     .G#....     .G#....
	//   .G#....     ..#....     ..#....
	//   #.#....     #.#....     #.#....
	//   They meet. Flowers left: 0.
	//
	//   start       step 1      step 2
	//   ..#....     ..#....     ..#....
	//   .......     .......     .......
	//   ...G###     ...G###     ....###
	//   ...#..G     ...#*G.     ...#GG.
	//   They meet. Flowers left: 0.
	//
	//   start       step 1      step 2
	//   .......     .......     .......
	//   .....G.     .....G.     .......
	//   .....##     ....*##     ....G##
	//   ......G     .....G.     .....G.
	//   They meet. Flowers left: 0.
	//
	//   start       step 1      step 3
	//   ...         ...         ...
	//   .G.         .G.         ...
	//   .#.         *#.         .#.
	//   .##         *##         G##
	//   ...         *..         G..
	//   ..#         .G#         ..#
	//   ##G         ##.         ##.
	//   They meet. Flowers left: 0.
	//
}
