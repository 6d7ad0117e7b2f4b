package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gridtest"
)

// film checks a bug against pictures that stand side by side, each under the
// number of its step. The first is the start, with the bug facing north.
func film[Bug any, P interface {
	*Bug
	actor.Actor
}](t *testing.T, name string, bug Bug, pictures string) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Helper()
		heading, rows, _ := strings.Cut(strings.TrimSpace(pictures), "\n")
		steps := strings.Fields(heading)
		frames := make([]string, len(steps))
		for i, row := range strings.Fields(rows) {
			frames[i%len(frames)] += fmt.Sprintln(row)
		}
		t.Logf("these are the steps that the bug b should take, leaving flowers *:\n\n%s\n\n", strings.ReplaceAll(pictures[1:], "\t", ""))

		run := gridtest.New(t, frames[0], board.Kind{Glyph: 'b', New: func() actor.Actor { return P(new(bug)) }})
		for i, frame := range frames {
			step, err := strconv.Atoi(steps[i])
			if err != nil {
				t.Fatal(err)
			}
			run.Expect(step-run.World().Steps(), frame)
		}
	})
}
