package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// history returns the release's files, or skips the test in a shallow clone.
func history(t *testing.T) fs.FS {
	files, err := releaseFiles(Root(t))
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: ", err)
	}
	OK(t, err)
	return files
}

// patch replaces some text in a file, which must hold it.
func patch(t *testing.T, path, old, with string) {
	text := string(Must(os.ReadFile(path)))
	Says(t, text, old)
	OK(t, os.WriteFile(path, []byte(strings.Replace(text, old, with, 1)), 0o666))
}

// skipped matches the release's tests that cannot apply to this checkout.
var skipped = []string{
	// These read the library's source.
	"^TestLinksLeadSomewhere$",
	"^TestPackagesImportOnlyThoseAbove$",
	// This has the command write a picture over a text file, which it refuses.
	"^TestFaults$",
	// These expect errors for mazes that can be read: ends marked a and b, and a short row.
	`^TestBadMazes$/^#ab\._#\.\.#$`,
	"^TestBadMazes$/^####_#____####$",
}

// TestReleasedCodeStillWorks runs the release's examples, the programs in its
// manual, and its tests of the library and the command, against this checkout.
func TestReleasedCodeStillWorks(t *testing.T) {
	files, root, dir := history(t), Root(t), t.TempDir()
	user := filepath.Join(dir, "user")
	OK(t, writeUserModule(user, files, root), useLibrary(user, root))
	if shared := filepath.Join(root, "..", "shared"); os.Symlink(shared, filepath.Join(dir, "shared")) != nil {
		t.Log("the reference data could not be linked, so the tests that need it are skipped")
	}

	// These three lines assume that the library's source is beside its tests.
	patch(t, filepath.Join(user, "internal", "testkit", "shared.go"), `"actor", "world.go"`, `"go.mod"`)
	patch(t, filepath.Join(user, "docs_test.go"), `"="+Root(t)`, `"="+`+strconv.Quote(root))
	patch(t, filepath.Join(user, "cmd", "gridworld", "main_test.go"), "func TestMain(", "// func TestMain(")

	bin := filepath.Join(dir, "bin") + string(filepath.Separator)
	Run(t, root, "go", "build", "-o", bin, "./cmd/gridworld")
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	Run(t, user, "go", "build", "-mod=mod", "./examples/...")
	report := Run(t, user, "go", "test", "-mod=mod", "-vet=off", "-skip", strings.Join(skipped, "|"), "./...")
	for _, name := range []string{"", "/actor", "/maze", "/view", "/cmd/gridworld", "/examples/wolfsheep"} {
		Says(t, report, "ok  \tuser"+name+"\t")
	}
}

func TestEveryRowGivesTheReleasesResult(t *testing.T) {
	history(t)
	var out strings.Builder
	OK(t, compare(&out, "", 1))
	Says(t, out.String(), "wolfsheep-small", "wolfsheep-large", "schelling-small", "schelling-large", "bugs-and-rocks", "gecko-search")
}

func TestBadFlagsAreRefused(t *testing.T) {
	history(t)
	Fails(t, compare(t.Output(), "(", 1), "missing closing )")
	Fails(t, compare(t.Output(), "", 0), "-rounds must be at least 1")
	Fails(t, compare(t.Output(), "goats", 1), `no row matches "goats"; the rows are wolfsheep-small, `)
}

func TestARowIsMediansOverRounds(t *testing.T) {
	var out strings.Builder
	report(&out, "row", samples{[]float64{0.004, 0.09, 0.006}, []float64{8e3, 8e3, 8e3}}, samples{[]float64{0.002, 0.003, 0.002}, []float64{2e3, 2e3, 9e3}})
	Equal(t, "line", strings.Fields(out.String()), strings.Fields("row 6.0000 2.0000 3.00× 2.00 to 30.00 8 2 0.25×"))
}
