package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// An attempt is a run of the command in a folder that has one old output file.
type attempt struct {
	*exec.Cmd
	t      *testing.T
	stderr strings.Builder
}

func try(t *testing.T, script string) *attempt {
	a := &attempt{Cmd: exec.CommandContext(t.Context(), "sh", "-c", script), t: t}
	a.Dir, a.Stderr = t.TempDir(), &a.stderr
	OK(t, os.WriteFile(filepath.Join(a.Dir, "old"), []byte("precious"), 0o666))
	return a
}

// ends checks the status and the one-line message, and that the folder is as it was.
func (a *attempt) ends(err error, want int, message string) {
	a.t.Helper()
	Says(a.t, a.stderr.String(), message)
	Equal(a.t, "status and lines", [2]int{status(err), strings.Count(a.stderr.String(), "\n")}, [2]int{want, 1})
	Equal(a.t, "files", len(Must(os.ReadDir(a.Dir))), 1)
	Equal(a.t, "the old file", string(Must(os.ReadFile(filepath.Join(a.Dir, "old")))), "precious")
}

func TestFaults(t *testing.T) {
	busy := Must(net.Listen("tcp", "127.0.0.1:0"))
	defer busy.Close()
	for script, message := range map[string]string{
		"gridworld run --png old >/dev/full":                      "cannot write to standard output: no space left",
		"gridworld run --csv old --gif /dev/full":                 "cannot write /dev/full: no space left",
		"ulimit -f 4; gridworld run --gif old":                    "cannot write old: file too large",
		"gridworld run --png old --csv nowhere/new.csv":           "the folder nowhere does not exist",
		"gridworld run --png .":                                   "cannot write .: is a directory",
		"gridworld view --no-open --addr " + busy.Addr().String(): "address already in use",
	} {
		a := try(t, script)
		a.ends(a.Run(), 1, message)
	}
}

func TestOutputThroughLinks(t *testing.T) {
	a := try(t, "gridworld run --steps 0 --csv /dev/stdout >>old; ln -s new link; gridworld run --steps 0 --csv link")
	OK(t, a.Run())
	Says(t, string(Must(os.ReadFile(filepath.Join(a.Dir, "old")))), "preciousStep 0", "step,series,value")
	Says(t, string(Must(os.ReadFile(filepath.Join(a.Dir, "new")))), "step,series,value")
}

const endless = "exec gridworld run --steps 2000000000 --csv old"

func TestAClosedPipe(t *testing.T) {
	a := try(t, endless)
	out := Must(a.StdoutPipe())
	OK(t, a.Start(), out.Close())
	a.ends(a.Wait(), 1, "cannot write to standard output: broken pipe")
}

func TestCtrlC(t *testing.T) {
	for script, want := range map[string]struct {
		status  int
		message string
	}{endless: {1, "interrupted"}, "exec gridworld view --no-open": {0, "stopped"}} {
		a := try(t, script)
		out := Must(a.StdoutPipe())
		OK(t, a.Start())
		Must(out.Read(make([]byte, 1))) // and no more, so that the command is soon blocked
		OK(t, a.Process.Signal(os.Interrupt))
		a.ends(a.Wait(), want.status, want.message)
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	a := try(t, "yes 'Rock 1 1' | gridworld run - --png old")
	a.ends(a.Run(), 2, "stdin: the file is larger than the limit of 128 MiB")
}
