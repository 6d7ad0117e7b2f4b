//go:build unix

package grader

import (
	"os/exec"
	"syscall"
)

// startFamily starts a command, and returns what kills it and its descendants.
// A session of its own also keeps it from the terminal.
func startFamily(cmd *exec.Cmd) (killAll func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() { syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start()
}
