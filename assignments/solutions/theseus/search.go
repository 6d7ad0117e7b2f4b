package main

import (
	"slices"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/stack"
)

var ways = []grid.Direction{grid.South, grid.West, grid.East, grid.North}

// Search finds a path from start to goal, depth first, with thread as its
// stack, which it is given empty. It fails with maze.ErrBadStart,
// maze.ErrBadGoal or maze.ErrNoPath.
func Search(m *maze.Maze, start, goal grid.Location, thread stack.Stack[grid.Location]) (maze.Path, error) {
	if !m.IsOpen(start) {
		return nil, maze.ErrBadStart
	}
	if !m.IsOpen(goal) {
		return nil, maze.ErrBadGoal
	}
	marked := map[grid.Location]bool{start: true}
	thread.Push(start)
	for {
		top, err := thread.Peek()
		if err != nil {
			return nil, maze.ErrNoPath
		}
		if top == goal {
			path := slices.Collect(thread.All())
			slices.Reverse(path)
			return path, nil
		}
		if next, ok := wayOn(m, top, marked); ok {
			marked[next] = true
			thread.Push(next)
		} else if _, err := thread.Pop(); err != nil {
			return nil, err
		}
	}
}

// wayOn returns the first neighbour that is open and not marked.
func wayOn(m *maze.Maze, from grid.Location, marked map[grid.Location]bool) (grid.Location, bool) {
	for _, d := range ways {
		if next := from.Adjacent(d); m.IsOpen(next) && !marked[next] {
			return next, true
		}
	}
	return from, false
}
