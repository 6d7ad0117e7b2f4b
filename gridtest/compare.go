package gridtest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/text"
)

// mostNamed is how many differing cells a message names.
const mostNamed = 10

func rowsOf(picture string) (rows [][]rune) {
	for line := range strings.Lines(picture) {
		line, _, _ = strings.Cut(line, "//")
		if row := strings.Join(slices.Collect(text.Words(line)), ""); row != "" {
			rows = append(rows, []rune(row))
		}
	}
	return rows
}

// compare returns how the world differs from a picture, or "".
func (r *Run) compare(picture string) string {
	w := r.world
	want, got := rowsOf(picture), rowsOf(board.Picture(w, r.kinds...))
	if cmp.Equal(want, got) {
		return ""
	}
	if len(want) != w.Rows() || slices.ContainsFunc(want, func(row []rune) bool { return len(row) != w.Cols() }) {
		return fmt.Sprintf("the expected picture is not %d×%d like the world:\n\nwant\n%s\n\ngot\n%s", w.Rows(), w.Cols(), strings.TrimSpace(picture), board.Picture(w, r.kinds...))
	}

	var report strings.Builder
	var named []string
	width := max(len("want"), w.Cols())
	fmt.Fprintf(&report, "the world is not as expected:\n\nrow  %-*s   %-*s   differences\n", width, "want", width, "got")
	for row := range want {
		marks := slices.Repeat([]rune{'.'}, w.Cols())
		for col, glyph := range want[row] {
			if loc := grid.At(row, col); glyph != got[row][col] {
				marks[col] = 'X'
				named = append(named, fmt.Sprintf("%v: want %s, got %s\n", loc, r.nameOf(glyph), describe(w.At(loc), got[row][col])))
			}
		}
		fmt.Fprintf(&report, "%3d  %-*s   %-*s   %s\n", row, width, string(want[row]), width, string(got[row]), string(marks))
	}
	report.WriteString("\n" + strings.Join(named[:min(len(named), mostNamed)], ""))
	if len(named) > mostNamed {
		fmt.Fprintf(&report, "and %d more cells\n", len(named)-mostNamed)
	}
	return report.String()
}

const emptyCell = "an empty cell"

// nameOf says what a glyph stands for.
func (r *Run) nameOf(glyph rune) string {
	if glyph == '.' {
		return emptyCell
	}
	for _, k := range slices.Concat(r.kinds, board.Builtins()) {
		if k.Glyph == glyph && k.New != nil {
			return fmt.Sprintf("%s (%c)", actor.Kind(k.New()), glyph)
		}
	}
	return fmt.Sprintf("%q (which no board.Kind has)", glyph)
}

func describe(a actor.Actor, glyph rune) string {
	if a == nil {
		return emptyCell
	}
	return fmt.Sprintf("%s (%c) facing %d°", actor.Kind(a), glyph, a.Direction())
}
