package maze_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/stack"
)

// An expedition holds one of everything in the package. The sample in
// testdata/formats/maze-v1 was saved from it at step 9, so it must not change.
type expedition struct {
	Maze      *maze.Maze
	Finder    *maze.Finder
	Explorers []*maze.Explorer
	Fields    [3]*maze.Field
	Path      maze.Path
	Moves     maze.Moves
	Unused    struct {
		Maze     maze.Maze
		Finder   maze.Finder
		Explorer maze.Explorer
		Field    maze.Field
	}
}

func newExpedition() (*actor.World, *expedition) {
	w, e := Must(actor.NewWorld(1, 1, actor.WithSeed(1))), &expedition{Maze: Must(maze.Empty(2, 2))}
	e.Finder = maze.NewFinder(e.Maze)
	Must(e.Finder.AppendShortest(nil, grid.At(0, 0), grid.At(1, 1), maze.Four))
	w.AfterStep(e.step)
	w.Keep(e)
	return w, e
}

func (e *expedition) step(w *actor.World) (err error) {
	if e.Explorers == nil {
		e.Maze = Must(maze.Carve(9, 13, w.Rand().Uint64(), 0.2))
		e.Finder = maze.NewFinder(e.Maze)
		start, goal := e.Maze.Ends()
		e.Explorers = []*maze.Explorer{Must(e.Maze.Explore(start, goal, nil)), Must(e.Maze.Explore(goal, start, new(stack.Linked[grid.Location])))}
	}
	start, goal := e.Maze.Ends()
	e.Maze.SetWall(grid.At(w.Rand().IntN(9), w.Rand().IntN(13)), false)
	for _, explorer := range e.Explorers {
		explorer.Step()
	}
	e.Moves = allMoves[w.Steps()%3]
	e.Fields[e.Moves] = Must(maze.Distances(e.Maze.Bounds().Wrapped(), []grid.Location{start}, e.Moves, func(loc grid.Location) int {
		if !e.Maze.IsOpen(loc) {
			return 0
		}
		return 1 + loc.Col*loc.Col*loc.Row*loc.Row*1000
	}))
	e.Path, err = e.Finder.AppendShortest(e.Path[:0], start, goal, e.Moves)
	return err
}

// describe returns all that the package promises about an expedition.
func (e *expedition) describe() (facts []string) {
	start, goal := e.Maze.Ends()
	facts = append(facts, e.Maze.String(), fmt.Sprint(e.Moves, e.Path.Cost(e.Moves), Must(e.Maze.Shortest(goal, start, maze.Octile)).Cost(maze.Octile)))
	for _, explorer := range e.Explorers {
		facts = append(facts, fmt.Sprint(explorer.Path(), explorer.Found(), grid.Count(visits(e.Maze, explorer), e.Maze.Bounds().Locations(), true)))
	}
	for _, field := range e.Fields {
		for loc := range e.Maze.Bounds().Locations() {
			facts = append(facts, fmt.Sprint(field.At(loc))+fmt.Sprint(field.Next(loc)))
		}
	}
	return facts
}

func visits(m *maze.Maze, e *maze.Explorer) *grid.Grid[bool] {
	g := grid.Over[bool](m.Bounds())
	g.Update(func(loc grid.Location, _ bool) bool { return e.Visited(loc) })
	return g
}

func save(t *testing.T, w *actor.World) []byte {
	var file bytes.Buffer
	OK(t, w.Save(&file))
	return file.Bytes()
}

// goesOnAlike restores a file that was saved at some step, and checks it against
// an unbroken run.
func goesOnAlike(t *testing.T, file []byte, steps int) {
	w, want := newExpedition()
	restored, got := newExpedition()
	OK(t, w.Run(t.Context(), steps), restored.Restore(bytes.NewReader(file)))
	for range 8 {
		Equal(t, fmt.Sprint("step ", w.Steps()), got.describe(), want.describe())
		OK(t, w.Step(), restored.Step())
	}
}

func TestARestoredModelGoesOnAlike(t *testing.T) {
	for _, steps := range []int{3, 20, 150} {
		w, _ := newExpedition()
		OK(t, w.Run(t.Context(), steps))
		file := save(t, w)
		goesOnAlike(t, file, steps)
		again, _ := newExpedition()
		OK(t, again.Restore(bytes.NewReader(file)))
		Equal(t, "saved again, it has the same bytes", bytes.Equal(save(t, again), file), true)
	}
}

func TestTheSavedSampleAlwaysOpens(t *testing.T) {
	goesOnAlike(t, Must(os.ReadFile(filepath.Join(Root(t), "testdata", "formats", "maze-v1", "expedition.run"))), 9)
}
