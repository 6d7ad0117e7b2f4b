//go:build !unix

package main

import "time"

var started = time.Now()

// clock returns the time so far.
func clock() time.Duration { return time.Since(started) }
