package main

import (
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/gridtest"
)

func TestBean(t *testing.T) {
	if actor.Is[*gecko.PsychicBean](new(PsychicBean)) {
		t.Fatal("this is the library's bean. Embed actor.Base, and write your own Act.")
	}
	gridtest.New(t, "o*#o", board.KindOf[PsychicBean]('o')).Expect(1, ".*#.")
}

func TestGecko(t *testing.T) {
	if actor.Is[*gecko.PsychicGecko](new(PsychicGecko)) {
		t.Fatal("this is the library's gecko. Embed actor.Base, and write your own Act.")
	}
	gridtest.Gecko[*PsychicGecko](t)
}
