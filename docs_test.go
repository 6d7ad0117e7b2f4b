package gridworld_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// build makes a module of the files on a page, against this checkout, and
// returns its folder.
func build(t *testing.T, page string, files int) string {
	dir := t.TempDir()
	Equal(t, "files on the page", WriteDocFiles(t, page, dir), files)
	for _, name := range []string{"go.mod", "go.sum"} {
		OK(t, os.WriteFile(filepath.Join(dir, name), Must(os.ReadFile(name)), 0o666))
	}
	path := strings.TrimSuffix(module, "/")
	Run(t, dir, "go", "mod", "edit", "-module", "page", "-require", path+"@v0.0.0", "-replace", path+"="+Root(t))
	Run(t, dir, "go", "vet")
	Run(t, dir, "go", "build", "-o", "program.exe")
	return dir
}

func TestTheREADMEsProgram(t *testing.T) {
	url := Start(t, filepath.Join(build(t, "README.md", 1), "program.exe"))
	Says(t, Get(t, url+"api/board"), "Wanderer 5 5")
}

func TestTheTutorial(t *testing.T) {
	dir := build(t, "docs/tutorial.md", 4)
	Equal(t, "tests passed", strings.Count(Run(t, dir, "go", "test", "-v"), "--- PASS"), 3)
	Says(t, Get(t, Start(t, filepath.Join(dir, "program.exe"))+"api/board"), "Bee ", "#ffbe00")
}

func TestGrading(t *testing.T) {
	dir := build(t, "docs/testing.md", 3)
	t.Setenv("GRIDTEST_UPDATE", "1")
	Run(t, dir, "go", "test")
	t.Setenv("GRIDTEST_UPDATE", "")
	Says(t, Run(t, dir, "go", "test", "-v"), "--- PASS: TestBoards/open")
}

func TestTheForestFire(t *testing.T) {
	dir := build(t, "docs/modelling.md", 2)
	program := filepath.Join(dir, "program.exe")
	Says(t, Run(t, dir, program, "-seed", "2", "-every", "100"), " 211       0.7042        1\nStopped at step 211: the fire is out")
	Says(t, Run(t, dir, program, "-density", "0.55,0.6,0.65", "-runs", "50"), "0.6  share burnt  50  0.6134   0.1835", "150 of 150 stopped")
}

func TestTenFutures(t *testing.T) {
	dir := build(t, "docs/saving.md", 1)
	futures := regexp.MustCompile(`\d+ flowers at step 100`).FindAllString(Run(t, dir, filepath.Join(dir, "program.exe")), -1)
	Equal(t, "futures", len(futures), 10)
	Equal(t, "they differ", len(slices.Compact(futures)) > 1, true)
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(Must(filepath.Glob("docs/*.md")), "README.md") {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+\.\w+|\.\./[\w/]+)(?:#([\w-]+))?\)`).FindAllStringSubmatch(string(Must(os.ReadFile(page))), -1) {
			target := filepath.Join(filepath.Dir(page), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" {
				headings := strings.NewReplacer("# ", "#", " ", "-", "'", "").Replace(strings.ToLower(string(Must(os.ReadFile(target)))))
				Equal(t, page+" links to "+link[0], strings.Contains(headings, "#"+link[2]+"\n"), true)
			}
		}
	}
}
