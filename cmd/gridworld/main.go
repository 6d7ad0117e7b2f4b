// Gridworld runs and shows boards, and makes and solves mazes.
// Run gridworld --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/gridworld/gridworld/render"
)

type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Run  runCmd  `cmd:"" help:"Run a board and print its frames."`
	View viewCmd `cmd:"" help:"Open a board in the browser."`
	Maze struct {
		Solve solveCmd `cmd:"" help:"Find a path through a maze."`
		New   newCmd   `cmd:"" help:"Print a random maze."`
		Check checkCmd `cmd:"" help:"Check the path lengths of a Moving AI scenario."`
	} `cmd:"" help:"Make, solve and check mazes."`
}

const description = `Turn-based simulations on a grid. A FILE may be - for standard input. The exit status is 0 on success, 2 for bad input or usage, and 1 for anything else.

Examples:

	gridworld run
	gridworld view board.txt
	gridworld maze new | gridworld maze solve -`

func main() { os.Exit(run()) }

func run() int {
	parser := kong.Must(new(cli), kong.Name("gridworld"), kong.Description(description), kong.Vars{"version": "gridworld " + version()})
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return report(badInput{fmt.Errorf("%w (see gridworld --help)", err)})
	}

	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error like any other
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	files := new(outputs)
	defer files.discard()
	command.BindTo(ctx, (*context.Context)(nil))

	// The command may be busy with something that cannot watch ctx.
	done := make(chan error, 1)
	go func() { done <- command.Run(files) }()
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() == nil:
		return report(err)
	case strings.HasPrefix(command.Command(), "view"): // which is meant to end this way
		fmt.Fprintln(os.Stderr, "gridworld: stopped")
		return 0
	}
	return report(errors.New("interrupted"))
}

// badInput marks an error as the fault of a file or an argument.
type badInput struct{ error }

func badInputf(format string, args ...any) error { return badInput{fmt.Errorf(format, args...)} }

// report prints an error, and returns the exit status for it.
func report(err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "gridworld:", err)
	if _, bad := errors.AsType[badInput](err); bad || errors.Is(err, render.ErrTooLarge) {
		return 2
	}
	return 1
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
