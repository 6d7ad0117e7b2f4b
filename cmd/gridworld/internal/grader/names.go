package grader

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A Submission is a folder or a zip, and the name that reports give it.
type Submission struct{ Name, Path string }

// Find checks that the paths exist, and names each by its last element without
// ".zip". Where two would share a name, they go by their paths. Names differ
// even as the names of files, in any letter case.
func Find(paths []string) ([]Submission, error) {
	submissions := make([]Submission, len(paths))
	uses := map[string]int{}
	for i, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("cannot find the submission %s: %w", path, errors.Unwrap(err))
		}
		submissions[i] = Submission{shortName(path), path}
		uses[strings.ToLower(submissions[i].Name)]++
	}
	taken := map[string]bool{}
	for i := range submissions {
		s := &submissions[i]
		if uses[strings.ToLower(s.Name)] > 1 {
			s.Name = longName(s.Path)
		}
		for name, n := s.Name, 2; taken[strings.ToLower(s.FileName())]; n++ {
			s.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[strings.ToLower(s.FileName())] = true
	}
	return submissions, nil
}

func shortName(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	name := filepath.Base(path)
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".zip") && ext != name {
		name = strings.TrimSuffix(name, ext)
	}
	return printable(name)
}

func longName(path string) string { return printable(filepath.ToSlash(filepath.Clean(path))) }

var notInFileName = regexp.MustCompile(`^\.|[/\\:*?"<>|]`)

// FileName returns a name for the file of the submission's feedback.
func (s Submission) FileName() string { return notInFileName.ReplaceAllString(s.Name, "_") + ".txt" }
