package maze

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridworld/gridworld/internal/text"
)

var (
	// What source code puts before a matrix: `int[][] maze =` or `{"maze":`.
	assignment = regexp.MustCompile(`^(?:[\pL_][^=]*=|\{?\s*"[^"]*"\s*:)\s*`)
	// What it puts before a bracket: `new int[][]`, `[][]int` or `np.array`.
	typeName = regexp.MustCompile(`^(?:new\s+)?(?:\[\d*\])*[\pL_][\w.]+(?:\s*\[\])*\s*(\{|\(\s*\[)`)
	// The start of a row, or an opening bracket that ends its line.
	opening = regexp.MustCompile(`[\[{]\s*(?:\d[.0]*\s*[,\s\]}]\s*[\d\]},]|$|#)`)
)

// mostDeclared is the length of the longest declaration that is looked for.
const mostDeclared = 200

// withoutDeclaration strips what stands before the first bracket of a line of source.
func withoutDeclaration(line string) string {
	if at := assignment.FindStringIndex(line[:min(len(line), mostDeclared)]); at != nil {
		line = line[at[1]:]
	}
	return withoutTypeName(line)
}

func withoutTypeName(source string) string {
	if at := typeName.FindStringSubmatchIndex(source[:min(len(source), mostDeclared)]); at != nil {
		return source[at[2]:]
	}
	return source
}

// opensSource reports whether a line starts a bracketed matrix.
func opensSource(line string) bool {
	return opening.MatchString(line[:min(len(line), 2*mostDeclared)])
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
	if first := rest[0]; first < '0' || first > '9' {
		if bare := withoutDeclaration(rest); bare == "" || isBracket(rune(bare[0])) {
			rest = bare
		}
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
		case unicode.IsLetter(r) && len(withoutTypeName(rest)) < len(rest):
			size = len(rest) - len(withoutTypeName(rest))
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
		if gap = gap || r == previous && (r == ',' || r == ';' || r == '\t'); r != ' ' {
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
	if len(word) > 1 && strings.ContainsAny(word, ".+") { // such as 1.0 and 1.000e+00
		if x, err := strconv.ParseFloat(word, 64); err == nil && (x == 0 || x == 1) && !strings.ContainsAny(word[1:2], "0123456789") {
			word = strconv.Itoa(int(x))
		}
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
