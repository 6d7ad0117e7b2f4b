package gridtest

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
)

// Search checks that search gives exactly the path or the error that
// [maze.Maze.Search] does. It tries every maze of up to 3×3 with every start and
// goal, smallest first, in a subtest for each thing that a search can meet, and
// then larger mazes. Each call has a maze of its own. A failure draws the maze, and
// gives a command that runs the test's program with it as a maze file.
func Search(t *testing.T, search func(m *maze.Maze, start, goal grid.Location) (maze.Path, error)) {
	t.Helper()
	var all failures
	for _, c := range []struct {
		name    string
		puzzles iter.Seq[puzzle]
	}{
		{"one way", smallPuzzles(oneWay)},
		{"choices", smallPuzzles(choices)},
		{"dead ends", smallPuzzles(deadEnds)},
		{"no path", smallPuzzles(noPath)},
		{"bad ends", smallPuzzles(badEnds)},
		{"large mazes", largePuzzles},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Helper()
			var w watch
			err := w.try(timeLimit(t), func() error {
				for p := range c.puzzles {
					if !w.enter(p) {
						return errGaveUp
					}
					if err := p.judge(search(p.maze(), p.start, p.goal)); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				all.fatal(t, err, func() string {
					p, _ := w.running().(puzzle)
					return p.howToWatch()
				})
			}
		})
	}
}

// A puzzle is a maze to search.
type puzzle struct {
	maze        func() *maze.Maze // a new copy
	start, goal grid.Location
}

// A challenge is the hardest thing that a search meets.
type challenge int

const (
	oneWay challenge = iota
	choices
	deadEnds
	noPath
	badEnds
)

func challengeOf(m *maze.Maze, start, goal grid.Location) challenge {
	e, err := m.Explore(start, goal, nil)
	if err != nil {
		return badEnds
	}
	met := oneWay
	for !e.Found() {
		here, ok := e.Location()
		if !ok {
			return noPath
		}
		ways := 0
		for next := range m.Bounds().Sides(here) {
			if m.IsOpen(next) && !e.Visited(next) {
				ways++
			}
		}
		e.Step()
		if ways == 0 {
			met = deadEnds
		} else if ways > 1 {
			met = max(met, choices)
		}
	}
	return met
}

// smallPuzzles yields those of up to 3×3 that have a challenge, smallest first.
func smallPuzzles(c challenge) iter.Seq[puzzle] {
	sizes, margin := [][2]int{{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 2}, {2, 3}, {3, 2}, {3, 3}}, 0
	if c == badEnds {
		sizes, margin = sizes[:6], 1
	}
	return func(yield func(puzzle) bool) {
		for _, size := range sizes {
			rows, cols := size[0], size[1]
			var ends []grid.Location
			for row := -margin; row < rows+margin; row++ {
				for col := -margin; col < cols+margin; col++ {
					ends = append(ends, grid.At(row, col))
				}
			}
			for walls := range 1 << (rows * cols) {
				build := func() *maze.Maze { return mazeOfBits(rows, cols, walls) }
				m := build()
				for i := range len(ends) * len(ends) {
					start, goal := ends[i/len(ends)], ends[i%len(ends)]
					if isBad := !m.IsOpen(start) || !m.IsOpen(goal); isBad != (c == badEnds) {
						continue
					}
					if challengeOf(m, start, goal) == c && !yield(puzzle{build, start, goal}) {
						return
					}
				}
			}
		}
	}
}

func mazeOfBits(rows, cols, walls int) *maze.Maze {
	m := must(maze.Empty(rows, cols))
	for loc := range m.Bounds().Locations() {
		m.SetWall(loc, walls>>(loc.Row*cols+loc.Col)&1 == 1)
	}
	return m
}

func largePuzzles(yield func(puzzle) bool) {
	for i := range 120 {
		rows, cols, seed := 4+i/8, 4+i/4, uint64(i)
		build := func() *maze.Maze { return must(maze.Carve(rows, cols, seed, 0.1)) }
		if i%2 == 1 {
			build = func() *maze.Maze { return must(maze.Rocks(rows, cols, seed, 0.25)) }
		}
		if start, goal := build().Ends(); !yield(puzzle{build, start, goal}) || !yield(puzzle{build, goal, start}) {
			return
		}
	}
}

// must is for the errors that only a mistake in this package could cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// String draws the maze, and ends by naming the search, for a verb to follow.
func (p puzzle) String() string {
	return fmt.Sprintf("in this maze, where # is a wall:\n\n%s\nthe search from %v to %v", p.draw(nil), p.start, p.goal)
}

// draw returns the maze, with an arrow at each cell that the path leaves.
func (p puzzle) draw(path maze.Path) string {
	m := p.maze()
	marks := map[grid.Location]rune{p.goal: 'E'}
	if path == nil {
		marks[p.start] = 'S'
	}
	for i, loc := range path {
		marks[loc] = '*'
		if i+1 < len(path) {
			move := grid.At(path[i+1].Row-loc.Row, path[i+1].Col-loc.Col)
			if j := slices.Index([]grid.Location{{Row: 1}, {Col: -1}, {Col: 1}, {Row: -1}}, move); j >= 0 {
				marks[loc] = rune("v<>^"[j])
			}
		} else if loc == p.goal {
			marks[loc] = 'E'
		}
	}
	var picture strings.Builder
	for loc := range m.Bounds().Locations() {
		switch mark, marked := marks[loc]; {
		case !m.IsOpen(loc) && !slices.Contains(path, loc):
			picture.WriteByte('#')
		case marked:
			picture.WriteRune(mark)
		default:
			picture.WriteByte('.')
		}
		if loc.Col == m.Bounds().Cols()-1 {
			picture.WriteByte('\n')
		}
	}
	return picture.String()
}

// howToWatch returns a command for the puzzle, or "" if no maze file has its start and goal.
func (p puzzle) howToWatch() string {
	if p.maze == nil || isGrading() {
		return ""
	}
	file := p.draw(nil)
	m, err := maze.Parse(file)
	if err != nil {
		return ""
	}
	if start, goal := m.Ends(); start != p.start || goal != p.goal {
		return ""
	}
	command, err := mazeCommand(file)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("\nIf your program takes a maze file, watch this search with:\n  %s\n", command)
}

// judge compares a search's result with ours.
func (p puzzle) judge(got maze.Path, gotErr error) error {
	want, wantErr := p.maze().Search(p.start, p.goal, nil)
	if a, b := nameOfError(wantErr), nameOfError(gotErr); a != b {
		return fmt.Errorf("%v gave %s, and should give %s", p, resultText(got, gotErr), resultText(want, wantErr))
	}
	if wantErr != nil || slices.Equal(want, got) {
		return nil
	}
	if len(got) == 0 {
		return fmt.Errorf("%v gave an empty path and no error, and should give %s", p, resultText(want, nil))
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	wantRows, gotRows := rowsOf(p.draw(want)), rowsOf(p.draw(append(maze.Path{}, got...)))
	pictures := sideBySide(wantRows, gotRows, func(loc grid.Location) bool { return wantRows[loc.Row][loc.Col] != gotRows[loc.Row][loc.Col] })
	return fmt.Errorf("%v gave another path:\n\n%s\nwant %s\ngot  %s\n\n"+
		"The path runs from the start to the goal, with both. The search tries down, left, right and then up",
		p, pictures, pathAround(want, same), pathAround(got, same))
}

func nameOfError(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, maze.ErrNoPath):
		return "the error maze.ErrNoPath"
	case errors.Is(err, maze.ErrBadStart):
		return "the error maze.ErrBadStart"
	case errors.Is(err, maze.ErrBadGoal):
		return "the error maze.ErrBadGoal"
	}
	return fmt.Sprintf("the error %q", err)
}

func resultText(path maze.Path, err error) string {
	if err != nil {
		return nameOfError(err)
	}
	return "the path " + pathAround(path, 0) + " with no error"
}

// pathAround returns the few cells of a path round an index.
func pathAround(path maze.Path, i int) string {
	from, to := max(0, i-3), min(len(path), i+8)
	text := fmt.Sprint(path[from:to])
	if from > 0 {
		text = "[… " + text[1:]
	}
	if to < len(path) {
		text = text[:len(text)-1] + " …]"
	}
	return text
}
