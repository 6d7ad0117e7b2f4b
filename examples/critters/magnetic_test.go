package main

import (
	"image/color"
	"slices"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestMagneticChameleonsMeetAndBlend(t *testing.T) {
	run := gridtest.New(t, "m....m\nMagneticChameleon 0 0 #c80000\nMagneticChameleon 0 5 #0000c8", kinds...)
	run.Expect(3, "..mm..")
	for m := range actor.All[*MagneticChameleon](run.World()) {
		if m.Color() != (color.RGBA{R: 100, B: 100, A: 255}) || m.Direction() != grid.West {
			t.Errorf("the chameleon at %v is %v and faces %v", m.Location(), m.Color(), m.Direction())
		}
	}
}

func TestAHollowTrapsChameleonsButNotGeckos(t *testing.T) {
	for name, wantMeeting := range map[string]bool{"stuck": false, "unstuck": true} {
		run := gridtest.New(t, string(Must(boards.ReadFile("boards/"+name+".txt"))), kinds...)
		pair := slices.DeleteFunc(slices.Collect(actor.All[actor.Actor](run.World())), actor.Is[*actor.Rock])
		run.Step(200)
		Equal(t, name, pair[0].Location().Distance(pair[1].Location()) == 1, wantMeeting)
	}
}
