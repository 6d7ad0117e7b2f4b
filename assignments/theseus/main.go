// This program shows your Search in the browser, with one push or pop in each step:
//
//	go run .
//	go run . maze.txt
//
// In its own maze it uses your LinkedStack. With a maze file it uses the library's
// stack, as TestSearch does. There is nothing to change here.
package main

import (
	"context"
	"fmt"
	"image/color"
	"log"
	"os"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/stack"
	"github.com/gridworld/gridworld/view"
)

func main() {
	if err := view.ServeScene(context.Background(), searchScene, view.WithTitle("Theseus"), view.WithSupervisor()); err != nil {
		log.Fatal(err)
	}
}

// Theseus runs the search, and walks to the cell on top of its stack.
type Theseus struct {
	actor.Base
	maze    *maze.Maze
	thread  []grid.Location
	visited map[grid.Location]bool
}

func (t *Theseus) Act(w *actor.World) error { return w.Script(t.search) }

func (t *Theseus) search(w *actor.World) error {
	thread := watchedStack{new(LinkedStack[grid.Location]), t, w}
	if len(os.Args) > 1 {
		thread.Stack = new(stack.Slice[grid.Location])
	}
	_, goal := t.maze.Ends()
	switch path, err := Search(t.maze, t.Location(), goal, thread); {
	case err != nil:
		w.Stop(fmt.Sprintf("Search returned the error %q", err))
	case len(path) > 10:
		w.Stop(fmt.Sprintf("Search returned a path of %d cells, from %v to %v", len(path), path[0], path[len(path)-1]))
	default:
		w.Stop(fmt.Sprint("Search returned the path ", path))
	}
	return nil
}

func (t *Theseus) walkToTop(w *actor.World) error {
	if len(t.thread) == 0 {
		return nil
	}
	top := t.thread[len(t.thread)-1]
	t.SetDirection(t.Location().Toward(top))
	return w.Move(t, top)
}

// A watchedStack ends Theseus's turn at each push and pop.
type watchedStack struct {
	stack.Stack[grid.Location]
	theseus *Theseus
	world   *actor.World
}

func (s watchedStack) Push(cell grid.Location) {
	t := s.theseus
	t.thread, t.visited[cell] = append(t.thread, cell), true
	s.Stack.Push(cell)
	s.endTurn("Push")
}

func (s watchedStack) Pop() (grid.Location, error) {
	t := s.theseus
	t.thread = t.thread[:max(0, len(t.thread)-1)]
	cell, err := s.Stack.Pop()
	s.endTurn("Pop")
	return cell, err
}

// endTurn stops the search if the stack is wrong after a call, and otherwise moves Theseus.
func (s watchedStack) endTurn(call string) {
	thread := s.theseus.thread
	top, _ := s.Peek()
	if n := len(thread); s.Len() != n || s.IsEmpty() != (n == 0) || n > 0 && top != thread[n-1] {
		s.world.EndTurn(fmt.Errorf("after %s, your LinkedStack has the wrong Len, IsEmpty or Peek; run go test -run TestLinkedStack", call))
	}
	s.world.EndTurn(s.theseus.walkToTop(s.world))
}

func searchScene(seed uint64) (view.Scene, error) {
	m, err := maze.Carve(11, 17, seed, 0)
	if len(os.Args) > 1 {
		m, err = maze.Load(os.Args[1])
	}
	if err != nil {
		return view.Scene{}, err
	}
	w, err := actor.NewWorld(m.Bounds().Rows(), m.Bounds().Cols(), actor.WithSeed(seed))
	if err != nil {
		return view.Scene{}, err
	}
	start, goal := m.Ends()
	t := &Theseus{maze: m, visited: map[grid.Location]bool{}}
	return view.Scene{
		World:   w,
		Message: func() string { return fmt.Sprintf("Cells on the stack: %d", len(t.thread)) },
		Layer: func(cell grid.Location) (shade color.RGBA) {
			switch {
			case !m.IsOpen(cell):
				return color.RGBA{R: 0x5b, G: 0x67, B: 0x7a, A: 0xff}
			case cell == goal:
				return color.RGBA{R: 0x4a, G: 0xc9, B: 0x78, A: 0xff}
			case t.visited[cell] && slices.Contains(t.thread, cell):
				return color.RGBA{R: 0xf0, G: 0x8a, B: 0x8c, A: 0xff}
			case t.visited[cell]:
				return color.RGBA{R: 0x5a, G: 0x44, B: 0x14, A: 0x60}
			}
			return shade
		},
	}, w.Add(t, start)
}
