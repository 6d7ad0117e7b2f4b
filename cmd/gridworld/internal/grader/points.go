package grader

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/gridworld/gridworld/internal/text"
)

const maxPoints = 1_000_000

// readPoints sets the points of the tests that a file names, if there is one.
func readPoints(path string, tests []test) error {
	f, err := text.Load(path, text.Read)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var names []string
	for _, t := range tests {
		names = append(names, t.name)
	}
	lineOf := make([]int, len(tests))
	for line := range f.Lines() {
		entry, _, _ := strings.Cut(line.Text, "#")
		fields := text.Fields(strings.ReplaceAll(entry, `"`, ""), 3)
		if len(fields) == 0 || line == f.Head(1)[0] && isHeading(fields) {
			continue
		} else if len(fields) != 2 {
			return f.Errorf(line.Number, `want a test and its points, as in "%s 2.5", not %s`, names[0], text.Quote(line.Text))
		}
		name, i := fields[0], slices.Index(names, fields[0])
		if i < 0 {
			i = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
		}
		points, err := strconv.ParseFloat(fields[1], 64)
		switch closest := text.Closest(name, names); {
		case i < 0 && closest != "":
			return f.Errorf(line.Number, "there is no test %s; did you mean %s?", text.Quote(name), closest)
		case i < 0:
			return f.Errorf(line.Number, "there is no test %s; the tests are %s", text.Quote(name), strings.Join(names, ", "))
		case lineOf[i] != 0:
			return f.Errorf(line.Number, "%s already has its points, on line %d", name, lineOf[i])
		case err != nil || !(points >= 0 && points <= maxPoints) || points != hundredths(points):
			return f.Errorf(line.Number, "points are a number from 0 to %d with at most two decimals, not %s", maxPoints, text.Quote(fields[1]))
		}
		tests[i].points, lineOf[i] = max(points, 0), line.Number // -0 is 0
	}
	return nil
}

// isHeading reports whether a first line is a title, or one such as "Test,Points",
// and could not be a slip for a test and its points.
func isHeading(fields []string) bool {
	namesTest := len(fields[0]) > len("Test") && strings.EqualFold(fields[0][:len("Test")], "Test")
	return !namesTest && (len(fields) == 1 || !strings.ContainsAny(fields[1], "0123456789"))
}
