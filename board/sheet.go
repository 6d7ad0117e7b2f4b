package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridworld/gridworld/internal/text"
)

// A sheet is a picture from a spreadsheet whose empty cells are blank. It lies
// between two lines. The zero value holds no line.
type sheet struct {
	text.Sheet
	above, below int
}

func (s *sheet) holds(line text.Line) bool { return s.above < line.Number && line.Number < s.below }

// findSheet returns the picture's sheet, if its blanks are cells. They are not
// if it has a '.', and a blank among those is a gap, whose line is returned.
func (p *parser) findSheet(f *text.File, title int) (s sheet, gap int) {
	if !f.Contains(",;\t") {
		return sheet{}, 0
	}
	// The sheet reaches to the statements on either side of its filled rows.
	s = sheet{above: title, below: math.MaxInt}
	var rows int
	var size []string // as Grid has it
	hasDot := false
	for line := range f.After(title) {
		switch typ, words := p.classify(line); {
		case typ == blankLine:
		case typ == rowLine:
			rows, s.below, hasDot = rows+1, math.MaxInt, hasDot || strings.ContainsRune(line.Text, emptyGlyph)
		default:
			if strings.EqualFold(words[0], "grid") {
				size = slices.Clone(words[1:])
			}
			if rows == 0 {
				s.above = line.Number
			} else {
				s.below = min(s.below, line.Number)
			}
		}
	}
	if rows == 0 && s.above != title {
		return sheet{}, 0 // blank rows among placements are no picture
	}
	s.Sheet = f.SheetOf(func(yield func(text.Line) bool) {
		for line := range f.Below(s.above) {
			if typ, _ := p.classify(line); typ <= rowLine && s.holds(line) && !yield(line) {
				return
			}
		}
	})
	switch {
	case hasDot:
		return sheet{}, s.Shifts()
	case !s.HasBlanks(), s.Solid && len(size) == 2 && size[0] == fmt.Sprint(rows) && size[1] == fmt.Sprint(s.Filled):
		return sheet{}, 0 // any blanks are only a margin
	}
	return s, 0
}

func (p *parser) readSheetRow(line text.Line) error {
	var row strings.Builder
	for cell := range p.sheet.Cells(line) {
		if utf8.RuneCountInString(cell) > 1 {
			return fmt.Errorf("a cell of a spreadsheet holds one glyph, not %s", text.Quote(cell))
		}
		row.WriteString(cmp.Or(cell, string(emptyGlyph)))
	}
	if row.Len() == 0 {
		return nil
	}
	return p.readRow(line.Number, row.String())
}
