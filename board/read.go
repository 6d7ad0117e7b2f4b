package board

import (
	"fmt"
	"image/color"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/text"
)

// Load reads the board file at path, as [Read] does.
func Load(path string, kinds ...Kind) (*Board, error) {
	return text.Load(path, func(r io.Reader, name string) (*Board, error) { return Read(r, name, kinds...) })
}

// Parse reads a board from a string, as [Read] does. Lines may be indented.
func Parse(board string, kinds ...Kind) (*Board, error) {
	return Read(strings.NewReader(board), "board", kinds...)
}

// Read reads a board file of at most 128 MiB. It skips a title on the first
// line and, unless the world stacks, a repeated placement. Anything else that
// it does not understand is an error with name, the line and the cause.
func Read(r io.Reader, name string, kinds ...Kind) (*Board, error) {
	catalog, err := newCatalog(kinds)
	if err != nil {
		return nil, err
	}
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	p := parser{Board: Board{name: name, seed: 1, kinds: catalog}, settings: map[string]text.Line{}}
	head, title := f.Head(2), 0
	if p.isTitle(head[0].Text, head[1].Text) {
		head, title = head[1:], head[0].Number
	}
	if head[0].Text == "" {
		return nil, f.Errorf(title, "the file has no board in it")
	}
	if line, tooLarge := p.findOverflow(f, title); tooLarge {
		return nil, f.Errorf(line, "the picture is too large: %w", grid.ErrSize)
	}
	for line := range f.After(title) {
		if err := p.readLine(line); err != nil {
			return nil, f.Errorf(line.Number, "%w", err)
		}
	}
	if line, err := p.finish(); err != nil {
		return nil, f.Errorf(line, "%w", err)
	}
	return &p.Board, nil
}

// A parser builds a Board line by line.
type parser struct {
	Board
	settings map[string]text.Line // those seen, by keyword

	pictureRows, pictureCols, pictureLine int
}

// mostWords is more than any setting or placement has.
const mostWords = 8

func (p *parser) readLine(line text.Line) error {
	words := text.Fields(line.Text, mostWords)
	if len(words) == 0 {
		return nil // an empty row of a spreadsheet
	}
	keyword := strings.ToLower(words[0][:min(len(words[0]), 200)])
	kind, isKind := p.kinds.byName[keyword]
	switch {
	case isSetting(keyword):
		return p.readSetting(line, keyword, words[1:])
	case isKind && (len(words) > 1 && isNumber(words[1]) || !p.isRow(line.Text)):
		return p.readPlacement(line.Number, kind, words[1:])
	case p.isRow(line.Text) || !p.isStatement(words):
		return p.readRow(line)
	}
	problem := "unknown kind"
	if len(words) < 3 {
		problem = "unknown word"
	}
	if name := p.suggest(words[0]); name != "" {
		return fmt.Errorf("%s %s; did you mean %s?", problem, text.Quote(words[0]), name)
	}
	return fmt.Errorf("%s %s; the kinds are %s, and a comment starts with //", problem, text.Quote(words[0]), strings.Join(p.kinds.names(), ", "))
}

// findOverflow returns the line at which the picture passes the limit on cells,
// if it does, before any memory is spent on them.
func (p *parser) findOverflow(f *text.File, title int) (line int, found bool) {
	if f.Len() <= grid.MaxCells {
		return 0, false // a cell takes at least a byte
	}
	cells := 0
	for line := range f.After(title) {
		// The start of a line is enough to tell a row from anything sound.
		if !p.isRow(strings.ToValidUTF8(line.Text[:min(len(line.Text), 64)], "")) {
			continue
		}
		for word := range text.Words(line.Text) {
			cells += utf8.RuneCountInString(word)
		}
		if cells > grid.MaxCells {
			return line.Number, true
		}
	}
	return 0, false
}

func (p *parser) readRow(line text.Line) error {
	col := 0
	for _, glyph := range line.Text {
		kind, known := p.kinds.byGlyph[glyph]
		switch {
		case text.IsSeparator(glyph):
			continue
		case !known && glyph != emptyGlyph:
			return fmt.Errorf("unknown glyph %q at %v; a picture has only %s", glyph, grid.At(p.pictureRows, col), p.kinds.glyphs())
		case known:
			p.placements = append(p.placements, placement{row: int32(p.pictureRows), col: int32(col), line: int32(line.Number), kind: kind, direction: noDirection})
		}
		col++
	}
	if p.pictureRows == 0 {
		p.pictureCols, p.pictureLine = col, line.Number
	} else if col != p.pictureCols {
		return fmt.Errorf("this row has %d cells, but the row on line %d has %d", col, p.pictureLine, p.pictureCols)
	}
	p.pictureRows++
	return nil
}

// finish checks what needs the whole file, and returns the line of any error.
func (p *parser) finish() (line int, err error) {
	switch {
	case p.rows == 0 && p.pictureRows == 0:
		p.rows, p.cols = 10, 10
	case p.rows == 0:
		p.rows, p.cols = p.pictureRows, p.pictureCols
	case p.pictureRows > 0 && (p.rows != p.pictureRows || p.cols != p.pictureCols):
		return p.pictureLine, fmt.Errorf("the picture is %d×%d, but Grid on line %d says %d×%d",
			p.pictureRows, p.pictureCols, p.settings["grid"].Number, p.rows, p.cols)
	}
	taken, err := grid.New[int32](p.rows, p.cols) // 1 + an index in kept
	if err != nil {
		return p.pictureLine, err
	}
	kept := p.placements[:0]
	for _, next := range p.placements {
		loc := next.location()
		switch {
		case !taken.Bounds().Contains(loc):
			err = fmt.Errorf("%v is outside the %d×%d grid; rows and columns count from 0", loc, p.rows, p.cols)
		case p.stacks || taken.At(loc) == 0:
			kept = append(kept, next)
			taken.Set(loc, int32(len(kept)))
		default:
			err = p.merge(&kept[taken.At(loc)-1], next)
		}
		if err != nil {
			return int(next.line), err
		}
	}
	p.placements = kept
	return 0, nil
}

// merge folds a second placement in one cell into the first. It may give the
// direction or colour that the first left out, as a picture's glyph does.
func (p *parser) merge(first *placement, second placement) error {
	name := p.kinds.all[first.kind].Name
	if other := p.kinds.all[second.kind].Name; other != name {
		return fmt.Errorf("%s at %v shares its cell with the %s of line %d; add the setting Stacking to allow that", other, first.location(), name, first.line)
	}
	if !fill(&first.direction, second.direction, noDirection) || !fill(&first.color, second.color, color.RGBA{}) {
		return fmt.Errorf("%s at %v has another direction or colour on line %d", name, first.location(), first.line)
	}
	return nil
}

// fill sets a field that is unset, and reports whether value agrees with it.
func fill[T comparable](field *T, value, unset T) bool {
	if *field == unset {
		*field = value
	}
	return value == unset || value == *field
}
