package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// WriteDocFiles writes into dir each code block of a Markdown page whose first
// line is a comment with a file name, and returns how many there were.
func WriteDocFiles(t testing.TB, page, dir string) int {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```\\w+\n// (\\S+\\.\\w+)\n(.*?)```").FindAllSubmatch(Must(os.ReadFile(filepath.Join(Root(t), page))), -1)
	for _, block := range blocks {
		path := filepath.Join(dir, string(block[1]))
		OK(t, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, block[2], 0o666))
	}
	return len(blocks)
}

// Run runs a command in dir, and returns what it printed. It must succeed.
func Run(t testing.TB, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return string(out)
}
