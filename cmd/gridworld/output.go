package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gridworld/gridworld/internal/outfile"
	"github.com/gridworld/gridworld/render"
)

// pictureFlags are what run and maze solve share.
type pictureFlags struct {
	PNG      string `name:"png" placeholder:"FILE" help:"Draw the end to a PNG file."`
	GIF      string `name:"gif" placeholder:"FILE" help:"Draw it all to an animated GIF file."`
	CellSize uint16 `placeholder:"PIXELS" help:"The side of a cell in pictures. The default fits 960 pixels."`
}

func (f *pictureFlags) size() render.Option { return render.WithCellSize(int(f.CellSize)) }

// outputs are the files that a command writes. They are opened before the work,
// to fail early, and none takes its place until all have been written.
type outputs struct {
	mu        sync.Mutex // an interrupt discards them from another goroutine
	discarded bool
	all       []output
	onStdout  bool // one of them takes the place of the command's text
}

type output struct {
	path  string
	file  *outfile.File // nil for standard output
	write func(io.Writer) error
}

// add opens path, unless it is empty, for write to fill at the end.
func (o *outputs) add(path string, write func(io.Writer) error) (err error) {
	if path == "" {
		return nil
	}
	next := output{write: write}
	if next.path, err = filepath.Abs(path); err != nil {
		return err
	}
	for _, earlier := range o.all {
		if earlier.path == next.path {
			return badInputf("two outputs cannot both go to %s", path)
		}
	}
	if path == "-" {
		o.onStdout = true
	} else if next.file, err = outfile.Create(path); err != nil {
		return err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.all = append(o.all, next)
	if o.discarded && next.file != nil {
		next.file.Discard()
	}
	return nil
}

// finish writes every file and puts it in its place.
func (o *outputs) finish() (err error) {
	for _, out := range o.all {
		if out.file == nil {
			err = out.write(stdout{})
		} else {
			err = out.file.Fill(out.write)
		}
		if err != nil {
			return err
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.discarded {
		return context.Canceled
	}
	for _, out := range o.all {
		if out.file != nil && err == nil {
			err = out.file.Commit()
		}
	}
	return err
}

func (o *outputs) discard() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.discarded = true
	for _, out := range o.all {
		if out.file != nil {
			out.file.Discard()
		}
	}
}

// stdout is standard output, with errors that say so.
type stdout struct{}

func (stdout) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	if path, ok := err.(*os.PathError); ok {
		err = fmt.Errorf("cannot write to standard output: %w", path.Err)
	}
	return n, err
}

// Fd lets a test for a terminal see through to the file.
func (stdout) Fd() uintptr { return os.Stdout.Fd() }
