package main

import (
	"testing"

	"github.com/gridworld/gridworld/gridtest"
)

// The dance is two steps ahead, a right turn and a half turn back.
func TestDancingBugFollowsItsTurns(t *testing.T) {
	run := gridtest.New(t, "Grid 5 4\nDancingBug 4 0", kinds...)
	run.Expect(5, `
		...d
		..*.
		**..
		*...
		*...`)
}

func TestDancingBugKeepsItsDance(t *testing.T) {
	gridtest.New(t, "Grid 4 4\nDancingBug 3 0", kinds...).Golden(8)
}
