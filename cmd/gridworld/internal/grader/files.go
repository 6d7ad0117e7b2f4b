package grader

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// files are the contents of files, by their paths with slashes.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) has(name string) bool {
	_, ok := f[name]
	return ok
}

func (f files) writeTo(dir string) error {
	for name, data := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// isCode reports whether a file is Go, other than a test, that a build would look at.
func isCode(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !isIgnored(name)
}

// isIgnored reports whether the go command passes over a path, as it does __MACOSX.
func isIgnored(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(element string) bool {
		return element == "testdata" || element == "vendor" || strings.IndexAny(element, "._") == 0
	})
}

// isWithin reports whether a name with slashes is outer, or lies below it.
func isWithin(name, outer string) bool { return strings.HasPrefix(name+"/", outer+"/") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// removeAll removes a folder, even if a submission has locked parts of it.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
