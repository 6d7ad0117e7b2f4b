package grader

import (
	"errors"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startFamily starts a command, and returns what kills it and its descendants.
// The caller must call that once.
func startFamily(cmd *exec.Cmd) (killAll func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	killAll = func() {
		windows.TerminateJobObject(job, 1)
		windows.CloseHandle(job)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		killAll()
		return nil, err
	}
	var joinErr error
	err = cmd.Process.WithHandle(func(process uintptr) { joinErr = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	if errors.Join(err, joinErr) != nil { // as when it has already ended
		killAll()
		return func() { cmd.Process.Kill() }, nil
	}
	return killAll, nil
}
