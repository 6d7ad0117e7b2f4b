package main

import (
	"testing"

	"github.com/gridworld/gridworld/gridtest"
)

func TestCircleBugTracesAnOctagon(t *testing.T) {
	run := gridtest.New(t, "Grid 7 7\nCircleBug 4 0", kinds...)
	run.Expect(23, `
		..***..
		.*...*.
		*.....*
		*.....*
		c.....*
		.*...*.
		..***..`)
}
