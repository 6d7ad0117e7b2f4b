package main

import (
	"strings"
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestShardsJoinedEqualTheWhole(t *testing.T) {
	output := func(flags string) string { return modeltest.Output(t, main, "-runs 2 -seed 5 "+flags) }
	whole := output("")
	Says(t, whole, "run,seed,Min,step,series,value\n0,", ",8,20,moves,")
	Equal(t, "lines", strings.Count(whole, "\n"), 1+8*2*2)
	Equal(t, "one part", output("-shard 0/1"), whole)
	Equal(t, "joined", output("-shard 0/3")+output("-shard 1/3")+output("-shard 2/3"), whole)
}
