package main

import (
	_ "embed"
	"io"
	"os"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/internal/text"
)

// load reads a file, or standard input for "-".
func load[T any](path string, read func(r io.Reader, name string) (T, error)) (result T, err error) {
	if path == "-" {
		result, err = read(os.Stdin, "stdin")
	} else {
		result, err = text.Load(path, read)
	}
	if err != nil {
		return result, badInput{err}
	}
	return result, nil
}

//go:embed geckos.txt
var builtinBoard string

// boardArgs are what run and view share.
type boardArgs struct {
	File  string  `arg:"" optional:"" help:"A board file. The default is a board with two geckos."`
	Seed  *uint64 `placeholder:"N" help:"The seed, in place of the file's."`
	Gecko string  `enum:"classic,patient,shortest" default:"classic" help:"The geckos' rules: ${enum}."`
}

// board returns the board, and the seed to build it with.
func (args *boardArgs) board() (b *board.Board, seed uint64, err error) {
	if args.File == "" {
		b, err = board.Parse(builtinBoard, args.geckoKind())
	} else {
		b, err = load(args.File, func(r io.Reader, name string) (*board.Board, error) { return board.Read(r, name, args.geckoKind()) })
	}
	switch {
	case err != nil:
		return nil, 0, err
	case args.Seed != nil:
		return b, *args.Seed, nil
	}
	return b, b.Seed(), nil
}

func (args *boardArgs) geckoKind() board.Kind {
	options := map[string][]gecko.Option{"patient": {gecko.WithPatience(4)}, "shortest": {gecko.WithPatience(0)}}[args.Gecko]
	return board.Kind{Glyph: 'G', New: func() actor.Actor { return gecko.New(options...) }}
}
