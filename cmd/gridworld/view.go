package main

import (
	"context"
	"errors"
	"net"
	"path/filepath"

	"github.com/gridworld/gridworld/view"
)

type viewCmd struct {
	Board  boardArgs `embed:""`
	Addr   string    `default:"127.0.0.1:0" help:"The loopback address to listen on. Port 0 is any free port."`
	NoOpen bool      `help:"Print the address, but do not open a browser."`
}

func (*viewCmd) Help() string {
	return `Examples:

	gridworld view
	gridworld view board.txt --addr :8080 --no-open`
}

func (c *viewCmd) Run(ctx context.Context) error {
	b, seed, err := c.Board.board()
	if err != nil {
		return err
	}
	options := []view.Option{view.WithAddr(c.Addr), view.WithSeed(seed), view.WithKinds(c.Board.geckoKind()), view.WithOutput(stdout{})}
	if c.Board.File != "" && c.Board.File != "-" {
		options = append(options, view.WithTitle(filepath.Base(c.Board.File)))
	}
	if c.NoOpen {
		options = append(options, view.WithoutBrowser())
	}
	err = view.Serve(ctx, b.Setup, options...)
	if _, bad := errors.AsType[*net.AddrError](err); bad {
		return badInput{err}
	}
	return err
}
