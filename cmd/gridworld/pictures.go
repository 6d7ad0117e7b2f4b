package main

import (
	"io"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/render"
)

// pictureFlags are what run and maze solve share.
type pictureFlags struct {
	PNG      string `name:"png" placeholder:"FILE" help:"Draw the end to a PNG file."`
	GIF      string `name:"gif" placeholder:"FILE" help:"Draw it all to an animated GIF file."`
	CellSize uint16 `placeholder:"PIXELS" help:"The side of a cell in pictures. The default fits 960 pixels."`
}

func (f *pictureFlags) size() render.Option { return render.WithCellSize(int(f.CellSize)) }

// A film is the GIF of a run. It keeps a failure until it is written, so that
// the run goes on for the sake of the other outputs.
type film struct {
	*render.Animation
	wanted  bool
	failure error
}

func (f *film) add(w *actor.World) {
	if f.wanted && f.failure == nil {
		if f.failure = f.AddWorld(w); f.failure != nil {
			f.Animation = nil // with its frames
		}
	}
}

func (f *film) write(out io.Writer) error {
	if f.failure != nil {
		return f.failure
	}
	return f.WriteGIF(out)
}
