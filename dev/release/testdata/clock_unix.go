//go:build unix

package main

import (
	"syscall"
	"time"
)

// clock returns the processor time used so far, which leaves out the time that a
// busy machine gives to others.
func clock() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
