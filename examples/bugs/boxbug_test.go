package main

import (
	"testing"

	"github.com/gridworld/gridworld/gridtest"
)

func TestBoxBugTracesASquare(t *testing.T) {
	run := gridtest.New(t, `
		....
		....
		....
		b...`, kinds...)
	run.Expect(15, `
		****
		*..*
		*..*
		b***`)
}

func TestBoxBugTurnsEarlyAtARock(t *testing.T) {
	gridtest.New(t, "#.\n..\nb.", kinds...).Expect(3, "#.\n*b\n*.")
}
