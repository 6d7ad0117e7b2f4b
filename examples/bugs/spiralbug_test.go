package main

import (
	"testing"

	"github.com/gridworld/gridworld/gridtest"
)

func TestSpiralBugWindsOutward(t *testing.T) {
	run := gridtest.New(t, "Grid 5 5\nSpiralBug 2 2", kinds...)
	run.Expect(18, `
		s....
		*.***
		*.*.*
		*...*
		*****`)
}
