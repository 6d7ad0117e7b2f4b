package main

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/internal/progress"
	"github.com/gridworld/gridworld/internal/term"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/study"
)

type runCmd struct {
	Board    boardArgs    `embed:""`
	Steps    *int         `placeholder:"N" help:"The number of steps, in place of the file's."`
	Format   string       `enum:"picture,course,jsonl" default:"picture" help:"How to print frames: ${enum}."`
	CSV      string       `name:"csv" placeholder:"FILE" help:"Write the counts of each kind at each step to a CSV file."`
	Pictures pictureFlags `embed:""`
}

func (*runCmd) Help() string {
	return fmt.Sprintf(`With no step count here or in the file, a board with two geckos runs until they meet, there is no route, the board repeats or %d steps have passed. The exit status is 1 unless they meet. Any other board runs %d steps.

An output file of - goes to standard output in place of the frames.

Examples:

	gridworld run --gif geckos.gif
	gridworld run board.txt --gecko patient
	gridworld run board.txt --steps 100 --csv -`, courtshipCap, defaultSteps)
}

const defaultSteps = 10

func (c *runCmd) Run(ctx context.Context, files *outputs) error {
	if c.Steps != nil && *c.Steps < 0 {
		return badInputf("--steps cannot be negative")
	}
	b, seed, err := c.Board.board()
	if err != nil {
		return err
	}
	w, err := b.Setup(seed)
	if err != nil {
		return badInput{err}
	}
	steps, counted := b.Steps()
	var pair *courtship
	switch {
	case c.Steps != nil:
		steps = *c.Steps
	case counted:
	case actor.Count[*gecko.PsychicGecko](w) == 2:
		steps, pair = courtshipCap, newCourtship(w, c.Board.Gecko == "classic")
	default:
		steps = defaultSteps
	}

	animation := render.NewAnimation(c.Pictures.size())
	if c.Pictures.GIF != "" && pair == nil {
		if err := animation.CheckSize(w.Bounds(), steps+1); err != nil {
			return err
		}
	}
	var counts *study.Recording
	if c.CSV != "" {
		counts = study.Record(w)
	}
	if err := errors.Join(
		files.add(c.Pictures.PNG, func(out io.Writer) error { return png.Encode(out, render.World(w, c.Pictures.size())) }),
		files.add(c.Pictures.GIF, animation.WriteGIF),
		files.add(c.CSV, counts.WriteCSV),
	); err != nil {
		return err
	}

	bar := progress.New(steps, "steps", pair == nil && (files.onStdout || !term.IsTerminal(stdout{})))
	defer bar.Clear()
	for {
		if !files.onStdout {
			err = c.print(w)
		}
		if err == nil && c.Pictures.GIF != "" {
			err = animation.AddWorld(w)
		}
		if err != nil {
			return err
		}
		if pair != nil && pair.isOver() || w.Steps() == steps {
			break
		}
		if err := w.Run(ctx, 1); err != nil {
			return err
		}
		bar.Add(1)
	}
	if err := files.finish(); err != nil || pair == nil {
		return err
	}
	return pair.conclude()
}

func (c *runCmd) print(w *actor.World) error {
	switch c.Format {
	case "course":
		return board.WriteCourse[*gecko.PsychicGecko](stdout{}, w)
	case "jsonl":
		return board.WriteJSON(stdout{}, w)
	}
	heading := "Step %d\n"
	if w.Steps() > 0 {
		heading = "\n" + heading
	}
	if _, err := fmt.Fprintf(stdout{}, heading, w.Steps()); err != nil {
		return err
	}
	return board.Print(stdout{}, w)
}
