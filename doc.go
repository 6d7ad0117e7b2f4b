// Package gridworld is an index to GridWorld for Go, a library for turn-based
// simulations on a bounded grid. The code is in the packages below.
//
// To write an actor:
//   - embed actor.Base and write Act, or extend actor.Bug or actor.Critter;
//   - find your way with grid.Location and grid.Direction;
//   - put it in an actor.World, by hand or from text with board.Parse.
//
// To see it:
//   - in the browser, with rewind: view.Serve, or view.ServeScene for a game;
//   - in the terminal: board.Print;
//   - as a picture: render.World and render.RunGIF.
//
// To test or grade it: gridtest.New, gridtest.Hold and gridtest.Boards.
//
// To build a model:
//   - choose actor.WithWrap, actor.WithStacking and actor.WithOrder;
//   - keep terrain in a grid.Grid, and count neighbours with actor.World.CountTagged;
//   - measure one run with study.Record, and many with study.Sweep.
//
// To find a path:
//   - depth first, on a stack.Stack: maze.Maze.Search;
//   - the shortest: maze.Maze.Shortest, or a maze.Finder for many;
//   - through an actor's own world: maze.Route.
//
// The classic gecko exercise is gecko.PsychicGecko.
package gridworld
