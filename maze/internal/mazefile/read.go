// Package mazefile reads mazes in the forms that people write them.
package mazefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/text"
)

// A Plan is what a maze file says.
type Plan struct {
	Walls       *grid.Grid[bool]
	Start, Goal grid.Location
}

// newPlan returns a plan with no walls, and with its ends in the corners.
func newPlan(rows, cols int) (*Plan, error) {
	walls, err := grid.New[bool](rows, cols)
	if err != nil {
		return nil, err
	}
	return &Plan{Walls: walls, Goal: grid.At(rows-1, cols-1)}, nil
}

// Read reads a maze file in any form. An error starts with name.
func (l Legend) Read(r io.Reader, name string) (*Plan, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	source, err := text.Open(r, name)
	if err != nil {
		return nil, err
	}
	if isPNG(source) {
		p, err := l.readPNG(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return p, nil
	}
	f, err := source.Text()
	if errors.Is(err, text.ErrBinary) {
		return nil, fmt.Errorf("%w; a maze is text, a spreadsheet saved as CSV, or a whole PNG image", err)
	} else if err != nil {
		return nil, err
	}
	p, err := l.readText(f)
	if at, ok := errors.AsType[fault](err); ok {
		return nil, f.Errorf(at.line, "%w", at.error)
	}
	return p, err
}

// readText splits the lines into cells, settles the legend, and finds the ends.
func (l Legend) readText(f *text.File) (*Plan, error) {
	if l.names("/") {
		f.KeepSlashes()
	}
	f.SkipFence(strings.Join(l.all(), ""))
	h := l.readHeading(f)
	if isMapHeader(h.first) {
		if l != (Legend{}) {
			return nil, faultf(h.end+1, "a Moving AI map has glyphs of its own, and takes no legend")
		}
		return readMap(f, h.end)
	}
	t, err := l.split(f, h)
	if err != nil {
		return nil, err
	}
	key, err := l.settle(t.glyphs)
	if err != nil {
		return nil, l.withAdvice(err, t, key)
	}
	if err := cmp.Or(t.ragged, h.checkSize(t.rows, t.cols)); err != nil {
		return nil, err
	}
	return t.plan(key)
}

// A fault is an error in one line of a file.
type fault struct {
	line int
	error
}

func faultf(line int, format string, args ...any) error {
	return fault{line, fmt.Errorf(format, args...)}
}
