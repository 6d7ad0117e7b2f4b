package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/stack"
)

// The search is given the library's stack, so it can be right before yours are.
func TestSearch(t *testing.T) {
	refuseLibrarySearch(t)
	gridtest.Search(t, func(m *maze.Maze, start, goal grid.Location) (maze.Path, error) {
		return Search(m, start, goal, new(stack.Slice[grid.Location]))
	})
}

// refuseLibrarySearch fails at a call such as m.Search(start, goal, thread).
func refuseLibrarySearch(t *testing.T) {
	t.Helper()
	names, _ := filepath.Glob("*.go")
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			continue // it cannot be part of this program
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 3 {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok && (method.Sel.Name == "Search" || method.Sel.Name == "Explore") {
					t.Fatalf("%s calls the maze's own %s. Write the search yourself.", name, method.Sel.Name)
				}
			}
		}
	}
}
