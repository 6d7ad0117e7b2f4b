//go:build !unix && !windows

package grader

import "os/exec"

// startFamily starts a command, and returns what kills it. Here there is no way
// to reach its descendants.
func startFamily(cmd *exec.Cmd) (killAll func(), err error) {
	return func() { cmd.Process.Kill() }, cmd.Start()
}
