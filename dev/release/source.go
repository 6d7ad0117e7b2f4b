package main

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

const (
	commit = "641afa1" // the last release
	module = "github.com/gridworld/gridworld"
)

// run runs a command in dir, and returns its standard output.
func run(dir string, command ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, &complaints)
	}
	return string(out), nil
}

// checkout returns the top of the checkout that the dev module belongs to.
func checkout() (string, error) {
	root, err := run("", "go", "list", "-m", "-f", "{{.Dir}}", module)
	return strings.TrimSpace(root), err
}

// releaseFiles returns the files of the release, from a checkout's history.
func releaseFiles(root string) (fs.FS, error) {
	archive, err := run(root, "git", "archive", "--format=zip", commit)
	if err != nil {
		return nil, fmt.Errorf("release %s must be in git's history: %w", commit, err)
	}
	return zip.NewReader(strings.NewReader(archive), int64(len(archive)))
}

// writeUserModule writes into dir all of the release that a user could have
// written: its examples, tests, data and docs, as a module called "user". The
// release's internal helpers come too, as that module's own, so nothing in it can
// reach the inside of the library. See useLibrary.
func writeUserModule(dir string, release fs.FS, root string) error {
	imports := strings.NewReplacer(`"`+module+"/internal/", `"user/internal/`, `"`+module+"/examples/", `"user/examples/`)
	sums, err := os.ReadFile(filepath.Join(root, "go.sum"))
	if err != nil {
		return err
	}
	return fs.WalkDir(release, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, name), 0o777)
		case !isUsers(name):
			return nil
		}
		data, err := fs.ReadFile(release, name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".go" {
			data = []byte(imports.Replace(string(data)))
		} else if name == "go.sum" {
			data = append(data, sums...)
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o666)
	})
}

// isUsers reports whether a file of the release belongs in the user's module.
func isUsers(name string) bool {
	switch top, _, _ := strings.Cut(name, "/"); top {
	case "examples":
		return true
	case "internal":
		return !strings.HasSuffix(name, "_test.go")
	case "dev":
		return false
	}
	return path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go")
}

// useLibrary makes the user's module in dir build against a copy of the library.
func useLibrary(dir, library string) error {
	_, err := run(dir, "go", "mod", "edit", "-module", "user", "-require", module+"@v0.0.0", "-replace", module+"="+library)
	return err
}
