package main

import (
	"testing"

	"github.com/gridworld/gridworld/gridtest"
)

func TestZBugDrawsOneZAndStops(t *testing.T) {
	run := gridtest.New(t, "Grid 5 6\nZBug 0 0", kinds...)
	run.Expect(30, `
		*****.
		...*..
		..*...
		.*....
		****z.`)
}

func TestZBugWaitsAtARock(t *testing.T) {
	gridtest.New(t, "z.#", kinds...).Expect(9, "*z#")
}
