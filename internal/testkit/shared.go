// Package testkit holds what the project's own tests share.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Root returns the top of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for !exists(filepath.Join(dir, "actor", "world.go")) {
		if dir == filepath.Dir(dir) {
			t.Fatal("the tests are not running inside the checkout")
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Shared returns the path of reference data in the folder "shared" beside the
// checkout. Without it the test is skipped, or fails if GRIDWORLD_NEED_SHARED is set.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if !exists(path) {
		if os.Getenv("GRIDWORLD_NEED_SHARED") != "" {
			t.Fatalf("the reference data ../shared/%s is missing", name)
		}
		t.Skipf("skipped: the reference data ../shared/%s is not beside this checkout", name)
	}
	return path
}

// Conformance runs a test on the sample of the Java recordings that is in the
// checkout, and again on the whole set if that is beside it.
func Conformance(t *testing.T, test func(t *testing.T, dir string)) {
	t.Run("sample", func(t *testing.T) { test(t, filepath.Join(Root(t), "testdata", "conformance")) })
	t.Run("whole", func(t *testing.T) { test(t, Shared(t, "conformance")) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Fixture returns the text of a file in the first version of the formats.
func Fixture(t testing.TB, name string) string {
	t.Helper()
	return string(Must(os.ReadFile(filepath.Join(Root(t), "testdata", "formats", "v1", name))))
}
