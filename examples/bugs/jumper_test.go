package main

import (
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gridtest"
)

func TestJumper(t *testing.T) {
	for start, want := range map[string]string{
		"j..": "..j", "j#*": ".#j", "j*.": ".*j", // it hops
		"j.#": "j.#", "jo.": "j..", "j.": "j.", // it turns
	} {
		t.Run(start, func(t *testing.T) {
			run := gridtest.New(t, start+"\nJumper 0 0 east", kinds...)
			gridtest.Hold[*Jumper](run, gridtest.MovesAtMost(2), gridtest.RemovesNo[*actor.Rock]())
			run.Expect(1, want)
		})
	}
}
