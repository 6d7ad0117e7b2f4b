package main

import (
	"testing"

	"github.com/gridworld/gridworld/gridtest"
)

func TestKingCrabDrivesAwayOrRemoves(t *testing.T) {
	run := gridtest.New(t, `
		..#..
		.#**.
		.#k#.`, kinds...)
	run.Expect(1, `
		#.#.*
		.....
		.#k#.`)
}
