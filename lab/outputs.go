package lab

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/lab/internal/plots"
	"github.com/gridworld/gridworld/lab/internal/report"
	"github.com/gridworld/gridworld/lab/internal/store"
)

// outputs are where the finished runs go.
type outputs struct {
	sinks  []report.Sink
	actors *report.Actors // or nil
	flush  func() error   // the rows that are waiting
	taken  int
}

func (o *outputs) add(index int, run *store.Run) error {
	o.taken++
	for _, sink := range o.sinks {
		if err := sink(index, run); err != nil {
			return err
		}
	}
	return nil
}

// measure makes the runs and writes the outputs, which it opens first so as to
// fail early. When runs fail, the outputs hold the others.
func (j *job[P]) measure(ctx context.Context) error {
	o := &outputs{flush: func() error { return nil }}
	defer func() {
		if o.actors != nil {
			o.actors.Close()
		}
	}()
	if j.save == "" && j.resume != "" { // or else the saver does
		j.files.Protect(j.resume)
	}
	if err := j.open(o); err != nil {
		return cli.BadInput(err)
	}
	if j.oneRun() != "" {
		return j.single(ctx, o)
	}
	return j.sweep(ctx, o)
}

// onlyStores reports whether this is a shard whose runs go to the folder alone.
func (j *job[P]) onlyStores() bool { return j.shard != "" && j.work != "" }

func (j *job[P]) open(o *outputs) error {
	endings := &report.Endings{Design: j.design}
	if j.plot != "" {
		if err := j.openPlot(o, endings); err != nil {
			return err
		}
	}
	if j.onlyStores() {
		return nil
	}
	printed := j.csv+j.summary+j.actors+j.plot+j.html+j.png+j.gif == "" && j.save != "-"
	if printed || j.summary != "" || j.plot != "" {
		o.sinks = append(o.sinks, endings.Add)
	}
	if printed {
		return j.files.Add("-", cli.Text, func(io.Writer) error { return endings.WriteTable(j.out) })
	}
	return errors.Join(j.add(j.summary, cli.Text, endings.WriteCSV), j.openActors(o), j.openCSV(o))
}

// add opens an output that is written at the end. "-" is the job's own stream.
func (j *job[P]) add(path string, content cli.Content, write func(io.Writer) error) error {
	if path != "-" {
		return j.files.Add(path, content, write)
	}
	return j.files.Add(path, content, func(io.Writer) error {
		buffer := bufio.NewWriter(j.out)
		if err := write(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	})
}

func (j *job[P]) openPlot(o *outputs, endings *report.Endings) error {
	plot, err := report.NewPlot(endings, j.schedule())
	if err != nil {
		return err
	}
	if plot.Format, err = plots.FormatOf(j.plot); err != nil {
		return fmt.Errorf("-plot: %w", err)
	}
	if j.onlyStores() {
		return nil
	}
	if plot.Title = j.title; j.plotSeries != "" {
		plot.Chosen = strings.Split(j.plotSeries, ",")
	}
	o.sinks = append(o.sinks, plot.Add)
	if plot.Format == plots.SVG {
		return j.add(j.plot, cli.Markup, plot.Write)
	}
	return j.add(j.plot, cli.Binary, plot.Write)
}

func (j *job[P]) openActors(o *outputs) (err error) {
	if j.actors == "" {
		return nil
	}
	if o.actors, err = report.NewActors(j.design); err != nil {
		return err
	}
	o.sinks = append(o.sinks, o.actors.Add)
	return j.add(j.actors, cli.Text, o.actors.WriteCSV)
}

func (j *job[P]) openCSV(o *outputs) error {
	if j.csv == "" {
		return nil
	}
	out, err := j.files.Stream(j.csv, cli.Text)
	if err != nil {
		return err
	}
	if j.csv == "-" {
		out = j.out
	}
	values := report.NewValues(j.design, out, j.shardIndex == 0) // so that the parts, joined in order, are the whole
	o.sinks, o.flush = append(o.sinks, values.Add), values.Flush
	return nil
}
