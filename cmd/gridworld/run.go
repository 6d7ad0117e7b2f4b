package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/internal/progress"
	"github.com/gridworld/gridworld/internal/term"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/study"
)

type runCmd struct {
	Board    boardArgs    `embed:""`
	Steps    *int         `placeholder:"N" help:"The number of steps, in place of the file's. It counts from step 0."`
	Format   string       `enum:"picture,course,jsonl" default:"picture" help:"How to print frames: ${enum}."`
	CSV      string       `name:"csv" placeholder:"FILE" help:"Write the counts of each kind at each step to a CSV file."`
	Pictures pictureFlags `embed:""`
	HTML     string       `name:"html" placeholder:"FILE" help:"Write the run as one web page, with a timeline and a chart."`
	Save     string       `placeholder:"FILE" help:"Save the run when it ends or is interrupted."`
	Resume   string       `placeholder:"FILE" help:"Go on with a saved run, which needs no board."`
}

func (*runCmd) Help() string {
	return fmt.Sprintf(`With no step count here or in the file, a board with two geckos runs until they meet, there is no route, the board repeats or %d steps have passed. The exit status is 1 unless they meet. Any other board runs %d steps.

An output file of - goes to standard output in place of the frames.

Examples:

	gridworld run --gif geckos.gif --html geckos.html
	gridworld run board.txt --gecko patient
	gridworld run board.txt --steps 100 --csv -
	gridworld run board.txt --steps 100 --save run.saved
	gridworld run --resume run.saved --steps 200 --save run.saved`, meetingCap, defaultSteps)
}

func (c *runCmd) Run(ctx context.Context, files *cli.Outputs) error {
	if c.Steps != nil && *c.Steps < 0 {
		return cli.BadInputf("--steps cannot be negative")
	}
	begin := c.start
	if c.Resume != "" {
		begin = c.resume
	}
	s, err := begin()
	if err != nil {
		return err
	}
	w := s.world
	film := &film{Animation: render.NewAnimation(c.Pictures.size()), wanted: c.Pictures.GIF != ""}
	if film.wanted && s.meeting == nil {
		if err := film.CheckSize(w.Bounds(), max(0, s.last-w.Steps())+1); err != nil {
			return err
		}
	}
	counts := s.counts
	if c.CSV != "" && counts == nil {
		counts = study.Record(w) // from the step that was resumed
	}

	var page bytes.Buffer
	files.Protect(c.Board.File)
	if err := cmp.Or(
		files.Add(c.CSV, cli.Text, counts.WriteCSV),
		files.Add(c.Pictures.PNG, cli.Binary, func(out io.Writer) error { return png.Encode(out, render.World(w, c.Pictures.size())) }),
		files.Add(c.Pictures.GIF, cli.Binary, film.write),
		files.Add(c.HTML, cli.Markup, func(out io.Writer) error { _, err := page.WriteTo(out); return err }),
	); err != nil {
		return err
	}
	save, err := files.Checkpoint(c.Save, c.Resume)
	if err != nil {
		return err
	}
	if c.HTML != "" { // first, so that a page that is too large is refused before the run
		if err := s.record(ctx, &page); err != nil {
			return err
		}
	}

	var frames io.Writer = cli.Stdout{}
	if c.Save != "" {
		cli.Linger(ctx)
		frames = abandonable{ctx: ctx}
	}
	if files.OnStdout() {
		frames = nil
	}
	cutShort, err := c.play(ctx, s, frames, film)
	if err != nil {
		return err
	}
	err = save(s.save)
	switch {
	case cutShort == nil:
		return errors.Join(err, files.Finish(), s.conclude())
	case errors.Is(cutShort, context.Canceled):
		cutShort = cli.ErrInterrupted
	}
	if err == nil && c.Save != "" {
		return fmt.Errorf("%w; step %d is saved, and --resume %s goes on from it", cutShort, w.Steps(), c.Save)
	}
	return errors.Join(cutShort, err)
}

// start sets up a run of the board.
func (c *runCmd) start() (*simulation, error) {
	r := recipe{Title: c.Board.title(), Gecko: c.Board.rule(), Steps: c.Steps, Counts: c.CSV != ""}
	var source *[]byte
	if c.Save != "" {
		source = &r.board
	}
	b, err := c.Board.board(source)
	if err != nil {
		return nil, err
	}
	r.Seed = c.Board.seed(b)
	s, err := newSimulation(r, b, c.Save != "")
	if err == nil {
		s.plan()
	}
	return s, err
}

// resume sets up the saved run. It takes a board and rules only if they are the saved ones.
func (c *runCmd) resume() (*simulation, error) {
	s, err := load(c.Resume, func(r io.Reader, name string) (*simulation, error) {
		s, err := restoreSimulation(r)
		if err != nil {
			return nil, fmt.Errorf("cannot resume %s: %w", name, err)
		}
		return s, nil
	})
	if err != nil {
		return nil, err
	}
	if c.Board.File != "" {
		if f, err := loadBytes(c.Board.File); err != nil {
			return nil, err
		} else if !bytes.Equal(f.data, s.board) {
			return nil, cli.BadInputf("%s is a run of another board than %s; --resume needs no board", c.Resume, f.name)
		}
	}
	now := s.world.Steps()
	switch {
	case c.Board.Gecko != nil && *c.Board.Gecko != s.Gecko:
		return nil, cli.BadInputf("%s is a run with --gecko %s, which cannot change", c.Resume, s.Gecko)
	case c.Steps != nil && *c.Steps < now:
		return nil, cli.BadInputf("%s is at step %d already, and --steps counts from step 0", c.Resume, now)
	case c.Steps != nil || s.Steps != nil && *s.Steps <= now: // a count that has been reached no longer holds
		s.Steps = c.Steps
	}
	if seed := c.Board.Seed; seed != nil && *seed != s.world.Seed() {
		s.world.Reseed(*seed)
	}
	if s.plan(); s.last <= now && s.meeting == nil && c.Steps == nil {
		note("the run has ended, at step %d; give --steps to go further", now)
	}
	return s, nil
}

// play runs to the end, printing frames unless that is nil. If it is cut short by
// a signal or by the printing, the world is between steps, and can be saved.
func (c *runCmd) play(ctx context.Context, s *simulation, frames io.Writer, film *film) (cutShort, err error) {
	w, first := s.world, s.world.Steps()
	bar := progress.New(s.last-first, "steps", s.meeting == nil && (frames == nil || !term.IsTerminal(frames)))
	defer bar.Clear()
	for {
		if frames != nil {
			if err := c.print(frames, w, w.Steps() == first); err != nil {
				return err, nil
			}
		}
		film.add(w)
		if s.isOver() {
			return nil, nil
		}
		if ctx.Err() != nil {
			return ctx.Err(), nil
		}
		if err := w.Step(); err != nil {
			return nil, err
		}
		bar.Add(1)
	}
}

func (c *runCmd) print(out io.Writer, w *actor.World, isFirst bool) error {
	switch c.Format {
	case "course":
		return board.WriteCourse[*gecko.PsychicGecko](out, w)
	case "jsonl":
		return board.WriteJSON(out, w)
	}
	heading := "Step %d\n"
	if !isFirst {
		heading = "\n" + heading
	}
	if _, err := fmt.Fprintf(out, heading, w.Steps()); err != nil {
		return err
	}
	return board.Print(out, w)
}

// abandonable is standard output that gives up when ctx ends, so that a pipe
// which nobody reads cannot keep a run from being saved.
type abandonable struct {
	cli.Stdout
	ctx context.Context
}

func (a abandonable) Write(p []byte) (int, error) {
	done := make(chan error, 1)
	go func(p []byte) {
		_, err := a.Stdout.Write(p)
		done <- err
	}(bytes.Clone(p))
	select {
	case err := <-done:
		if err != nil {
			return 0, err
		}
		return len(p), nil
	case <-a.ctx.Done():
		return 0, a.ctx.Err()
	}
}
