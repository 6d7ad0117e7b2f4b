package maze_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/stack"
)

const labyrinth = `
	0 1 1 0 0 1
	0 0 0 0 1 1
	0 1 1 0 0 1
	1 0 0 0 0 1
	0 0 1 1 0 0
	1 0 0 0 0 0`

func TestSearchIsTheSameOnBothStacks(t *testing.T) {
	found := 0
	for seed := range 100 {
		m := Must(maze.Rocks(9, 12, uint64(seed), 0.3))
		start, goal := m.Ends()
		linked := new(stack.Linked[grid.Location])
		linked.Push(grid.At(99, 99)) // to be cleared
		a, errA := m.Search(start, goal, linked)
		b, errB := m.Search(start, goal, new(stack.Slice[grid.Location]))
		_, errShortest := m.Shortest(start, goal, maze.Four)
		Equal(t, "paths", a, b)
		Equal(t, "errors, and the stack", errA == errShortest && errB == errShortest && linked.Len() == len(a), true)
		if errA == nil {
			found++
			terrain{m.Bounds(), m.IsOpen, maze.Four}.check(t, map[grid.Location]float64{goal: float64(len(a) - 1)}, start, goal, a, nil)
		}
	}
	Equal(t, "some were solved, and some not", found > 5 && found < 95, true)
}

func TestExplorerPushesAndPops(t *testing.T) {
	e := Must(Must(maze.Parse("000\n011")).Explore(grid.At(0, 0), grid.At(0, 2), nil))
	var tops []string
	for e.Step() {
		top, _ := e.Location()
		tops = append(tops, top.String())
	}
	Equal(t, "tops", tops, []string{"(1, 0)", "(0, 0)", "(0, 1)", "(0, 2)"})
	Equal(t, "state", []bool{e.Found(), e.Visited(grid.At(1, 0)), e.Visited(grid.At(1, 1)), e.Visited(grid.At(-5, 0))}, []bool{true, true, false, false})
}

func TestEnds(t *testing.T) {
	m, open, wall, outside := Must(maze.Parse(labyrinth)), grid.At(0, 0), grid.At(0, 1), grid.At(6, 0)
	for _, search := range []func(start, goal grid.Location) (maze.Path, error){
		func(start, goal grid.Location) (maze.Path, error) { return m.Search(start, goal, nil) },
		func(start, goal grid.Location) (maze.Path, error) { return m.Shortest(start, goal, maze.Octile) },
	} {
		Equal(t, "to itself", Must(search(open, open)), maze.Path{open})
		_, err := search(wall, open)
		Fails(t, err, "bad start: (0, 1) is a wall")
		Equal(t, "ErrBadStart", errors.Is(err, maze.ErrBadStart), true)
		_, err = search(open, outside)
		Fails(t, err, "bad goal: (6, 0) is outside the 6×6 maze")
		Equal(t, "ErrBadGoal", errors.Is(err, maze.ErrBadGoal), true)
	}
}

func TestNewRefusesBadCells(t *testing.T) {
	for want, cells := range map[string][][]int8{
		"cannot have 0×0": nil, "cannot have 1×0": {{}}, "row 1 has 1 cells, but row 0 has 2": {{0, 0}, {0}}, "cell (0, 1) is -1, not 0 or 1": {{0, -1}},
	} {
		_, err := maze.New(cells)
		Fails(t, err, want)
	}
}

func TestCarvedMazesArePerfect(t *testing.T) {
	for size := range 81 {
		m := Must(maze.Carve(1+size/9, 1+size%9, uint64(size), 0))
		start, goal := m.Ends()
		tr, cells, ways := terrain{m.Bounds(), m.IsOpen, maze.Four}, 0, 0
		for loc := range m.Bounds().Locations() {
			if m.IsOpen(loc) {
				cells, ways = cells+1, ways+len(tr.steps(loc))
			}
		}
		if !m.IsOpen(goal) || len(tr.dijkstra(start)) != cells || ways != 2*(cells-1) {
			t.Errorf("this is not a tree that joins the corners:\n%v", m)
		}
		Equal(t, "read back", Must(maze.Parse(m.String())).String(), m.String())
		Equal(t, "read back as a matrix", Must(maze.Parse(m.Matrix(Must(m.Search(start, goal, nil))))).String(), m.String())
	}
}

func TestGeneratorsTakeTheirChances(t *testing.T) {
	walls := func(m *maze.Maze, err error) int { return strings.Count(Must(m, err).String(), "#") }
	Equal(t, "all loops", walls(maze.Carve(5, 5, 1, 1)), 4)
	Equal(t, "all rocks", walls(maze.Rocks(5, 5, 1, 1)), 23)
	Equal(t, "three tenths", math.Abs(float64(walls(maze.Rocks(100, 100, 1, 0.3))-3000)) < 200, true)
	_, err := maze.Carve(5, 5, 1, math.NaN())
	Fails(t, err, "loops must be from 0 to 1")
}

// BenchmarkCorridor is a Search along a winding corridor. The time and memory a
// cell should not grow with the size.
func BenchmarkCorridor(b *testing.B) {
	for _, side := range []int{512, 1024, 2048} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m := Must(maze.Parse(Corridor(side)))
			start, goal := m.Ends()
			PerCell(b, side*side/2, func() func() { return func() { Must(m.Search(start, goal, nil)) } })
		})
	}
}
