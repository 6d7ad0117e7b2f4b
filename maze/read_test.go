package maze_test

import (
	"regexp"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

var fixtures = map[string]string{
	"matrix.maze.txt":  "S##.\n...#\n##.E\n",
	"picture.maze.txt": "#######\n#S..#E#\n#.#...#\n#######\n",
	"small.map":        "S.##.\n..##.\n..#.E\n",
}

func reads(t *testing.T, name, text, want string) {
	t.Helper()
	if m, err := maze.Parse(text); err != nil || m.String() != want {
		t.Errorf("%s: got %v, error %v; want\n%s", name, m, err, want)
	}
}

func TestFixturesHoweverTheyAreSaved(t *testing.T) {
	for file, want := range fixtures {
		reads(t, file, Fixture(t, file), want)
		for name, text := range Variants(Fixture(t, file)) {
			if file != "picture.maze.txt" || name != "tabs" { // which is ambiguous
				reads(t, file+", "+name, text, want)
			}
		}
	}
}

var pasted = map[string]string{
	"digits":           "010\n001",
	"solved":           "8 1 0\n8 8 1",
	"commas":           "0,1,0,\n0, 0, 1\n,,\n",
	"semicolons":       "sep=;\n0;1;0\n0;0;1",
	"quoted":           "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"",
	"a margin":         ",,,\n,0,1,0\n,0,0,1",
	"a padded title":   "My maze,,\n,,\n0,1,0\n0,0,1",
	"decimals":         "0.0 1.0 0.0\n0.0 0.0 1.0",
	"savetxt":          "0.00e+00 1.00e+00 0.00e+00\n0E+00 0E+00 1E+00",
	"Java rows":        "{0, 1, 0},\n{0, 0, 1},",
	"Java":             "private static final int[][] MAZE = {\n  {0, 1, 0}, // top\n  {0, 0, 1}\n};",
	"Java with new":    "int maze[][] = new int[][] { new int[]{0,1,0},\n new int[]{0,0,1} };",
	"Java brace below": "int[][] maze =\n{\n{0,1,0},\n{0,0,1}\n};",
	"C":                "int maze[2][3] = {{0,1,0},{0,0,1}};",
	"Go":               "cells := [][]int{\n\t{0, 1, 0},\n\t{0, 0, 1},\n}",
	"Python":           "# the maze\nmaze = [\n    [0, 1, 0],  # row 0\n    # and then\n    (0, 0, 1),\n]",
	"NumPy":            "np.array([[0., 1., 0.],\n       [0., 0., 1.]])",
	"strings":          "maze = [\n\"010\",\n\"001\",\n]",
	"JSON":             "[[0,1,0],[0,0,1]]",
	"indented JSON":    "{\n \"maze\": [\n  [\n   0,\n   1,\n   0\n  ],\n  [\n   0,\n   0,\n   1\n  ]\n ]\n}",
	"MATLAB":           "[0 1 0; 0 0 1]",
	"title with sign":  "Maze (2x3), where 1 = wall\n0 1 0\n0 0 1",
	"spaced picture":   "s # .\n. . #",
	"picture in CSV":   "S,#,.\n.,.,#",
}

func TestPastedMazes(t *testing.T) {
	for name, text := range pasted {
		reads(t, name, text, "S#.\n..#\n")
	}
}

const header = "type octile\nheight 2\nwidth 3\nmap\n"

var bad = map[string]string{
	"":                                 "maze:1: the file has no maze in it",
	"Just a title":                     "maze:1: the file has no maze in it",
	"[]":                               "maze:1: the file has no maze in it",
	"\x89PNG\r\n\x1a\n\x00":            "maze:3: this is binary data",
	"0 1\n\n0 1 1":                     "maze:3: this row has 3 cells, but the row on line 1 has 2",
	"0 1\n0 2":                         `maze:2: cell (1, 1) is "2", not 0 or 1`,
	"0 10 1\n0 1 0 1":                  `maze:1: cell (0, 1) is "10"`,
	"O 1 1\n0 0 0":                     `maze:1: cell (0, 0) is "O"`,
	"0 one 1\n0 0 0":                   `maze:1: cell (0, 1) is "one"`,
	"0l1O\n0000":                       `maze:1: cell (0, 1) is "l"`,
	"0 0.5\n0 0":                       `maze:1: cell (0, 1) is "0.5"`,
	"0,,1\n0,1,":                       "maze:1: a cell is empty",
	"0\t\t1\n0\t1\t":                   "maze:1: a cell is empty",
	"0,1,\n,0,1":                       "maze:2: a cell is empty",
	"[[0,1],\n[0,1]":                   "maze:2: the file ends inside brackets",
	"[[0,1],[0]]":                      "maze:1: this row has 1 cells",
	"#x#\n#.#":                         `maze:1: cell (0, 1) is 'x'`,
	"#ac.\n#..#":                       `maze:1: cell (0, 1) is 'a'`,
	"S.\n.S":                           "maze:2: a second S",
	"####\n#\t##":                      "maze:2: a tab inside a picture",
	"....\n. ..":                       "maze:2: a space is an open cell only inside a # border",
	header + "...\n..":                 "maze:6: this row has 2 cells, but the header says width 3",
	header + "...":                     "maze:5: the map ends after 1 rows, but its header says height 2",
	header + "...\n...\n.":             "maze:7: the map has more rows",
	header + "...\n.#.":                `maze:6: cell (1, 1) is '#'`,
	"type hex\nheight 1":               `maze:1: a map's header has "type octile"`,
	"type octile\nmap\n.":              "maze:2: the header needs a height and a width",
	"height 999999\nwidth 999999\nmap": "maze:3: cannot have 999999×999999 cells",
}

func TestBadMazes(t *testing.T) {
	for text, want := range bad {
		_, err := maze.Parse(text)
		t.Run(text, func(t *testing.T) { Fails(t, err, want) })
	}
}

func TestLongRows(t *testing.T) {
	for _, cell := range []string{"0 ", "0", ".", "0,"} {
		row := strings.Repeat(cell, 100_000) + "\n"
		Equal(t, "cells", Must(maze.Parse(row+row)).Bounds().Area(), 200_000)
	}
}

func FuzzParse(f *testing.F) {
	for file := range fixtures {
		f.Add(Fixture(f, file))
	}
	for _, text := range pasted {
		f.Add(text)
	}
	for text := range bad {
		f.Add(text)
	}
	namesALine := regexp.MustCompile(`^maze:(\d+:)? `)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := maze.Parse(text)
		if err != nil {
			Equal(t, err.Error(), namesALine.MatchString(err.Error()), true)
			return
		}
		Equal(t, "the picture, read back", Must(maze.Parse(m.String())).Matrix(nil), m.Matrix(nil))
		Equal(t, "the matrix, read back", Must(maze.Parse(m.Matrix(nil))).Matrix(nil), m.Matrix(nil))
	})
}
