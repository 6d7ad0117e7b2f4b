package maze

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/text"
)

// isPicture reports whether a first row has more of a picture's glyphs than of
// a matrix's digits. The point of "0.0" is not a glyph.
func isPicture(row string) bool {
	balance := 0
	for _, r := range row {
		switch {
		case strings.ContainsRune("#.SEse", r):
			balance++
		case unicode.IsDigit(r):
			balance--
		}
	}
	return balance > 0
}

// A picture is a sketch with its marked ends.
type picture struct {
	sketch
	ends   map[rune]grid.Location
	spaced bool // the glyphs have separators between them
}

func readPicture(f *text.File, title int) (*Maze, error) {
	p := picture{ends: map[rune]grid.Location{}, spaced: true}
	for line := range f.After(title) {
		if p.spaced = isSpaced(line.Text); !p.spaced {
			break
		}
	}
	for line := range f.After(title) {
		if err := p.readRow(line); err != nil {
			return nil, f.Errorf(line.Number, "%w", err)
		}
	}
	m, err := p.maze()
	if err != nil {
		return nil, f.Errorf(title, "%w", err)
	}
	if start, ok := p.ends['S']; ok {
		m.start = start
	}
	if goal, ok := p.ends['E']; ok {
		m.goal = goal
	}
	return m, nil
}

// isSpaced reports whether every glyph of a row stands alone, as in "# . #".
func isSpaced(row string) bool {
	for word := range text.Words(row) {
		if len(word) > 1 {
			return false
		}
	}
	return true
}

func (p *picture) readRow(line text.Line) error {
	for _, r := range line.Text {
		switch glyph := unicode.ToUpper(r); {
		case p.spaced && text.IsSeparator(r):
			continue
		case r == '\t':
			return errors.New("a tab inside a picture could be any number of cells; use '.' for open cells")
		case unicode.IsSpace(r):
			if line.Text[0] == '.' || line.Text[len(line.Text)-1] == '.' {
				return errors.New("a space is an open cell only inside a # border; use '.'")
			}
		case glyph == 'S' || glyph == 'E':
			if earlier, ok := p.ends[glyph]; ok {
				return fmt.Errorf("a second %c; the first is at %v", glyph, earlier)
			}
			p.ends[glyph] = p.next()
		case r != '#' && r != '.':
			return fmt.Errorf("cell %v is %q; a picture has only # . S and E", p.next(), r)
		}
		if err := p.add(r == '#'); err != nil {
			return err
		}
	}
	err := p.endRow(line.Number)
	if err != nil && line.Raw != line.Text {
		return fmt.Errorf("%w; spaces at either end of a row do not count, so write a gap in the border as '.'", err)
	}
	return err
}
