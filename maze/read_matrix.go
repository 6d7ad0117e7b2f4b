package maze

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridworld/gridworld/internal/text"
)

// What source code puts before a matrix or a row: `int[][] maze =` or
// `{"maze":`, and then `new int[][]`, `[][]int` or `np.array`.
var (
	assignment = regexp.MustCompile(`^(?:[\pL_][^=]*=|\{?\s*"[^"]*"\s*:)\s*`)
	typeName   = regexp.MustCompile(`^(?:new\s+)?(?:\[\d*\])*[\pL_][\w.]+(?:\s*\[\])*\s*(\{|\(\s*\[)`)
)

// withoutDeclaration strips what stands before the first bracket of a line of source.
func withoutDeclaration(line string) string {
	head := line[:min(len(line), 200)]
	if at := assignment.FindStringIndex(head); at != nil {
		line, head = line[at[1]:], head[at[1]:]
	}
	if at := typeName.FindStringSubmatchIndex(head); at != nil {
		line = line[at[2]:]
	}
	return line
}

// opensSource reports whether a line starts a bracketed matrix.
func opensSource(line string) bool {
	rest := withoutDeclaration(line)
	inside := strings.TrimLeft(rest, "[{( \t")
	return inside != rest && (inside == "" || inside[0] == '#' || unicode.IsDigit(rune(inside[0])))
}

// A matrix reads rows of numbers. A closing bracket ends a row, and so does the
// end of a line, unless the row has brackets of its own inside outer ones.
type matrix struct {
	sketch
	depth  int // of open brackets
	margin int // empty spreadsheet columns before the first row
}

func readMatrix(f *text.File, title int) (*Maze, error) {
	var mx matrix
	last := title
	for line := range f.After(title) {
		last = line.Number
		if err := mx.readLine(line); err != nil {
			return nil, f.Errorf(last, "%w", err)
		}
	}
	if mx.depth > 0 {
		return nil, f.Errorf(last, "the file ends inside brackets; is the end of the maze missing?")
	}
	m, err := mx.maze()
	if err != nil {
		return nil, f.Errorf(last, "%w", err)
	}
	return m, nil
}

func isBracket(r rune) bool { return strings.ContainsRune("[]{}()", r) }

func isPunctuation(r rune) bool { return text.IsSeparator(r) || isBracket(r) || r == '"' || r == '\'' }

func (mx *matrix) readLine(line text.Line) error {
	rest := line.Text
	if bare := withoutDeclaration(rest); bare == "" || isBracket(rune(bare[0])) {
		rest = bare
	}
	if mx.depth > 0 || strings.ContainsFunc(rest, isBracket) {
		rest, _, _ = strings.Cut(rest, "#") // a Python comment
	} else if err := mx.checkColumns(rest); err != nil {
		return err
	}
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		var err error
		switch {
		case strings.ContainsRune("[{(", r):
			mx.depth++
		case isBracket(r):
			mx.depth = max(0, mx.depth-1)
			err = mx.endRow(line.Number)
		case r == ';' && mx.depth > 0:
			err = mx.endRow(line.Number)
		case !isPunctuation(r):
			if size = strings.IndexFunc(rest, isPunctuation); size < 0 {
				size = len(rest)
			}
			err = mx.readCells(rest[:size], rest[size:])
		}
		if err != nil {
			return err
		}
		rest = rest[size:]
	}
	if mx.depth < 2 {
		return mx.endRow(line.Number)
	}
	return nil
}

// checkColumns refuses a spreadsheet row with a cell left empty, which would
// otherwise shift the cells after it.
func (mx *matrix) checkColumns(row string) error {
	cells := strings.TrimLeftFunc(row, isPunctuation)
	if cells == "" {
		return nil
	}
	before := row[:len(row)-len(cells)]
	margin := strings.Count(before, ",") + strings.Count(before, ";")
	if mx.rows == 0 {
		mx.margin = margin
	}
	gap := margin != mx.margin
	var previous rune
	for _, r := range strings.TrimRightFunc(cells, isPunctuation) {
		if gap = gap || r == previous && (r == ',' || r == ';'); r != ' ' {
			previous = r
		}
	}
	if gap {
		return errors.New("a cell is empty; write 0 or 1 in it")
	}
	return nil
}

// readCells reads a number, or a whole row of digits with nothing between them.
func (mx *matrix) readCells(word, after string) error {
	if whole, fraction, ok := strings.Cut(word, "."); ok && len(whole) == 1 && strings.Trim(fraction, "0") == "" {
		word = whole
	}
	if len(word) > 1 && (mx.next().Col > 0 || startsWithCell(after)) {
		return fmt.Errorf("cell %v is %s, not 0 or 1", mx.next(), text.Quote(word))
	}
	for _, r := range word {
		if r != '0' && r != '1' && r != '8' {
			return fmt.Errorf("cell %v is %q, not 0 or 1", mx.next(), string(r))
		}
		if err := mx.add(r == '1'); err != nil {
			return err
		}
	}
	return nil
}

// startsWithCell reports whether another cell comes before any bracket.
func startsWithCell(s string) bool {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return isPunctuation(r) && !isBracket(r) })
	return s != "" && !isBracket(rune(s[0]))
}
