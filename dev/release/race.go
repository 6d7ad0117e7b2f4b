package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The workloads compile only beside the release's examples.
//
//go:embed testdata/*.go
var workloads embed.FS

// A race is the program of workloads, built against each library.
type race struct {
	programs [2]string // the release's, then the checkout's
	maps     string
}

// samples are the costs of one run of a workload, round by round.
type samples struct{ seconds, bytes []float64 }

// newRace builds the programs in dir, which must be empty.
func newRace(dir string) (*race, error) {
	root, err := checkout()
	if err != nil {
		return nil, err
	}
	files, err := releaseFiles(root)
	if err != nil {
		return nil, err
	}
	library, user := filepath.Join(dir, "library"), filepath.Join(dir, "user")
	if err := os.CopyFS(library, files); err != nil {
		return nil, err
	}
	if err := writeUserModule(user, files, root); err != nil {
		return nil, err
	}
	// Wolf-sheep cannot be imported, so the workloads become its main function.
	source := filepath.Join(user, "examples", "wolfsheep")
	if err := os.Remove(filepath.Join(source, "main.go")); err != nil {
		return nil, err
	}
	sources, err := fs.Sub(workloads, "testdata")
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(source, sources); err != nil {
		return nil, err
	}
	r := &race{maps: filepath.Join(root, "..", "shared", "maps")}
	for side, library := range []string{library, root} {
		r.programs[side] = filepath.Join(dir, fmt.Sprint(side, ".exe"))
		if err := useLibrary(user, library); err != nil {
			return nil, err
		}
		if _, err := run(source, "go", "build", "-mod=mod", "-trimpath", "-o", r.programs[side]); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// rows returns the names of the workloads.
func (r *race) rows() ([]string, error) {
	names, err := run("", r.programs[0], r.maps)
	return strings.Fields(names), err
}

// measure runs a row on both sides. Each run has a fresh process, and the sides
// take turns to go first.
func (r *race) measure(row string, rounds int) (then, now samples, err error) {
	sides := [2]*samples{&then, &now}
	for round := range rounds {
		var results [2]string
		for _, side := range []int{round % 2, 1 - round%2} {
			line, err := run("", r.programs[side], r.maps, row)
			if err != nil {
				return then, now, err
			}
			var seconds, bytes float64
			if _, err := fmt.Sscan(line, &seconds, &bytes, &results[side]); err != nil {
				return then, now, fmt.Errorf("%s printed %q: %w", row, line, err)
			}
			s := sides[side]
			s.seconds, s.bytes = append(s.seconds, seconds), append(s.bytes, bytes)
		}
		if results[0] != results[1] {
			return then, now, fmt.Errorf("%s does not give the result that it gave in the release", row)
		}
	}
	return then, now, nil
}
