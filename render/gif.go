package render

import (
	"context"
	"image/color"
	"io"
	"slices"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
)

// RunGIF steps w and writes a GIF with a frame for the start and for each step.
// It ends early if the world stops. One whose steps would make it too large
// fails with [ErrTooLarge] before the first.
func RunGIF(ctx context.Context, out io.Writer, w *actor.World, steps int, options ...Option) error {
	a := NewAnimation(options...)
	if err := a.CheckSize(w.Bounds(), steps+1); err != nil {
		return err
	}
	if err := a.AddWorld(w); err != nil {
		return err
	}
	for range steps {
		if _, stopped := w.Stopped(); stopped {
			break
		}
		if err := w.Run(ctx, 1); err != nil {
			return err
		}
		if err := a.AddWorld(w); err != nil {
			return err
		}
	}
	return a.WriteGIF(out)
}

// searchFrames is the most frames that a search is given after its first.
const searchFrames = 200

// SearchGIF writes a GIF of [maze.Maze.Search], in which the thread unwinds and
// rewinds and the cells visited stay shaded. A long search has several moves in
// each frame. A search that finds no path is drawn too, and is not an error.
func SearchGIF(ctx context.Context, out io.Writer, m *maze.Maze, start, goal grid.Location, options ...Option) error {
	rehearsal, err := m.Explore(start, goal, nil)
	if err != nil {
		return err
	}
	moves := 0
	for rehearsal.Step() {
		moves++
	}
	e, _ := m.Explore(start, goal, nil)
	shade := func(loc grid.Location) (c color.RGBA) {
		if e.Visited(loc) {
			return visitedColor
		}
		return c
	}
	made := 0
	return mazeGIF(ctx, out, m, moves, slices.Concat([]Option{WithLayer(shade)}, options), func(move int) maze.Path {
		for ; made < move; made++ {
			e.Step()
		}
		return e.Path()
	})
}

// PathGIF writes a GIF in which a path grows from its start to its goal.
func PathGIF(ctx context.Context, out io.Writer, m *maze.Maze, path maze.Path, options ...Option) error {
	return mazeGIF(ctx, out, m, max(0, len(path)-1), options, func(move int) maze.Path { return path[:min(move+1, len(path))] })
}

// mazeGIF writes frames evenly spread from move 0 to the last.
func mazeGIF(ctx context.Context, out io.Writer, m *maze.Maze, moves int, options []Option, pathAt func(move int) maze.Path) error {
	a := NewAnimation(slices.Concat([]Option{WithDelay(60 * time.Millisecond)}, options)...)
	frames := min(moves, searchFrames)
	for frames > 1 && a.CheckSize(m.Bounds(), frames+1) != nil {
		frames--
	}
	for frame := range int64(frames + 1) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := a.addMaze(m, pathAt(int(frame*int64(moves)/int64(max(1, frames))))); err != nil {
			return err
		}
	}
	return a.WriteGIF(out)
}
