package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

func output(t *testing.T, part string) string {
	file := Must(os.Create(filepath.Join(t.TempDir(), "out.csv")))
	defer file.Close()
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout, *runs, *shard = file, 2, part
	main()
	return string(Must(os.ReadFile(file.Name())))
}

func TestShardsJoinedEqualTheWhole(t *testing.T) {
	whole := output(t, "0/1")
	Says(t, whole, "run,seed,Min,step,series,value\n0,", ",8,20,moves,")
	Equal(t, "lines", strings.Count(whole, "\n"), 1+8*2*2)
	Equal(t, "joined", output(t, "0/3")+output(t, "1/3")+output(t, "2/3"), whole)
}
