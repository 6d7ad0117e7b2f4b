package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

func sample(t testing.TB, name string) string {
	return filepath.Join(Root(t), "testdata", "formats", "run-v1", name)
}

func TestTheSavedSamplesGoOnAsTheirBoardsDo(t *testing.T) {
	for saved, unbroken := range map[string]string{
		"critters.saved": sample(t, "critters.board.txt") + "|--steps|20",
		"geckos.saved":   "--gecko|patient",
	} {
		got := Must(exec.Command("gridworld", "run", "--csv", "-", "--resume", sample(t, saved)).Output())
		want := Must(exec.Command("gridworld", append([]string{"run", "--csv", "-"}, strings.Split(unbroken, "|")...)...).Output())
		Equal(t, saved, string(got), string(want))
	}
}

func TestADamagedSavedRunIsRefused(t *testing.T) {
	whole := Must(os.ReadFile(sample(t, "geckos.saved")))
	for size := 0; size < len(whole); size += 1 + size/8 {
		if _, err := restoreSimulation(bytes.NewReader(whole[:size])); err == nil {
			t.Errorf("the first %d bytes were accepted", size)
		}
	}
	for at := 30; at < len(whole); at += 1 + at/8 { // past the gzip header, which has bytes to spare
		damaged := bytes.Clone(whole)
		damaged[at] ^= 0x10
		if _, err := restoreSimulation(bytes.NewReader(damaged)); err == nil {
			t.Errorf("a change to byte %d was accepted", at)
		}
	}
	_, err := restoreSimulation(bytes.NewReader(append(whole, 0)))
	Fails(t, err, "more after its end")
}

func TestAStoppedWorldEndsTheRunWithItsReason(t *testing.T) {
	s := Must((&runCmd{Save: "-"}).start())
	s.world.Stop("the bell rang")
	var saved bytes.Buffer
	OK(t, s.save(&saved))
	cmd := exec.Command("gridworld", "run", "--resume", "-")
	cmd.Stdin = &saved
	out := string(Must(cmd.CombinedOutput()))
	Says(t, out, "stopped at step 0: the bell rang")
	Equal(t, "frames", strings.Count(out, "Step "), 1)
}
