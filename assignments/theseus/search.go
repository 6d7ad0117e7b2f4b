package main

import (
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/stack"
)

// Search finds a path from start to goal, depth first, with thread as its
// stack, which it is given empty. It fails with maze.ErrBadStart,
// maze.ErrBadGoal or maze.ErrNoPath.
func Search(m *maze.Maze, start, goal grid.Location, thread stack.Stack[grid.Location]) (maze.Path, error) {
	// TODO: part 3 of README.md.
	return nil, nil
}
