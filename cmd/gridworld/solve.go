package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"strconv"
	"strings"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/term"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/stack"
)

type solveCmd struct {
	File     string       `arg:"" help:"A matrix of 0 and 1, a picture of # and ., or a Moving AI map."`
	From     *cell        `placeholder:"ROW,COL" help:"The start. The default is S, or the top left."`
	To       *cell        `placeholder:"ROW,COL" help:"The goal. The default is E, or the bottom right."`
	Search   string       `enum:"dfs,shortest" default:"dfs" help:"The search: ${enum}."`
	Moves    string       `enum:"four,eight,octile" default:"four" help:"The steps allowed: ${enum}. dfs takes four only."`
	Stack    string       `enum:"slice,linked" default:"slice" help:"The stack for dfs: ${enum}."`
	Format   string       `enum:"text,json" default:"text" help:"How to print the path: ${enum}."`
	Pictures pictureFlags `embed:""`
}

func (*solveCmd) Help() string {
	return `Examples:

	gridworld maze solve maze.txt --gif search.gif
	gridworld maze solve maze.txt --search shortest --moves octile --from 0,0 --to 4,5 --format json`
}

// A cell is a location as a flag.
type cell struct{ grid.Location }

func (c *cell) UnmarshalText(text []byte) (err error) {
	row, col, _ := strings.Cut(strings.Trim(string(text), "()"), ",")
	if c.Row, err = strconv.Atoi(strings.TrimSpace(row)); err == nil {
		c.Col, err = strconv.Atoi(strings.TrimSpace(col))
	}
	if err != nil {
		return fmt.Errorf("%q is not a row and a column, such as 2,3", text)
	}
	return nil
}

func (c *solveCmd) Run(ctx context.Context, files *outputs) error {
	moves := map[string]maze.Moves{"four": maze.Four, "eight": maze.Eight, "octile": maze.Octile}[c.Moves]
	if c.Search == "dfs" && moves != maze.Four {
		return badInputf("--moves %s needs --search shortest; dfs takes four only", c.Moves)
	}
	m, err := load(c.File, maze.Read)
	if err != nil {
		return err
	}
	start, goal := m.Ends()
	start, goal = cmp.Or(c.From, &cell{start}).Location, cmp.Or(c.To, &cell{goal}).Location

	var path maze.Path
	switch {
	case c.Search == "shortest":
		path, err = m.Shortest(start, goal, moves)
	case c.Stack == "linked":
		path, err = m.Search(start, goal, new(stack.Linked[grid.Location]))
	default:
		path, err = m.Search(start, goal, new(stack.Slice[grid.Location]))
	}
	switch {
	case errors.Is(err, maze.ErrBadStart):
		return badInputf("%w; choose another with --from", err)
	case errors.Is(err, maze.ErrBadGoal):
		return badInputf("%w; choose another with --to", err)
	}

	// Pictures are drawn even with no path, as they show why.
	err = errors.Join(
		files.add(c.Pictures.PNG, func(out io.Writer) error { return png.Encode(out, render.Maze(m, path, c.Pictures.size())) }),
		files.add(c.Pictures.GIF, func(out io.Writer) error {
			if c.Search == "shortest" {
				return render.PathGIF(ctx, out, m, path, c.Pictures.size())
			}
			return render.SearchGIF(ctx, out, m, start, goal, c.Pictures.size())
		}),
	)
	if err == nil && path != nil && !files.onStdout {
		err = c.print(m, path, moves)
	}
	if err == nil {
		err = files.finish()
	}
	if err == nil && path == nil {
		err = fmt.Errorf("%w from %v to %v", maze.ErrNoPath, start, goal)
	}
	return err
}

func (c *solveCmd) print(m *maze.Maze, path maze.Path, moves maze.Moves) error {
	if c.Format == "json" {
		cells := make([][2]int, len(path))
		for i, loc := range path {
			cells[i] = [2]int{loc.Row, loc.Col}
		}
		return json.NewEncoder(stdout{}).Encode(struct {
			Path [][2]int `json:"path"`
			Cost float64  `json:"cost"`
		}{cells, path.Cost(moves)})
	}
	text := m.Matrix(path)
	if term.WantsColor(stdout{}) {
		text = strings.NewReplacer("8", term.Paint("8", color.RGBA{R: 0xff, A: 0xff}), "0", term.Faint("0")).Replace(text)
	}
	_, err := io.WriteString(stdout{}, text)
	return err
}
