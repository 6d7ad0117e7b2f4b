package grader

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

//go:embed harness/harness.go
var harnessSource []byte

// What the grader adds to an assignment. Tests run in the order of their files' names.
const (
	harnessDir    = "gridworld_harness"
	firstTest     = "TestGridworldBegins"
	firstTestFile = "0_0_gridworld_test.go"
	firstTestText = `package %s
import (gridworldHarness %q; gridworldTesting "testing")
func ` + firstTest + `(*gridworldTesting.T) { gridworldHarness.Begin() }
`
)

// buildTimeout leaves room for a first build, with nothing in Go's cache.
const buildTimeout = 10 * time.Minute

// A program is the assignment's tests, built with someone's code.
type program struct {
	*Assignment
	code files
	home string // a temporary folder
}

func (p *program) binary() string { return filepath.Join(p.home, "tests.exe") }

// A compileError is what the go command said.
type compileError string

func (e compileError) Error() string { return string(e) }

// build makes a program in home. The go command works in the assignment's own
// folder, so that its go.mod means what it does to go test, and sees the code
// through an overlay, so that the folder is not changed.
func (a *Assignment) build(ctx context.Context, home string, code files) (*program, error) {
	p := &program{a, code, home}
	overlay, err := p.writeOverlay()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("go", "test", "-c", "-o", p.binary(), "-overlay", overlay, "-vet=off",
		"-trimpath=false", "-gcflags=-l", // so that stacks name each of the student's functions
		"-ldflags=-s -w") // which links faster
	if !exists(filepath.Join(a.dir, "vendor")) {
		cmd.Args = append(cmd.Args, "-mod=readonly") // so that no import is looked up or fetched
	}
	cmd.Dir = a.dir
	output, err := execute(ctx, cmd, home, buildTimeout)
	switch _, failed := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case failed:
		return nil, compileError(clip(a.scrub(buildClutter.ReplaceAllString(output, ""))))
	case errors.Is(err, context.DeadlineExceeded):
		return nil, compileError(fmt.Sprintf("the compiler did not finish within %v", buildTimeout))
	}
	return p, err
}

// writeOverlay returns the path of a file for the go command's -overlay flag.
func (p *program) writeOverlay() (string, error) {
	harness := path.Join(p.module, harnessDir)
	added := files{
		harnessDir + "/harness.go": harnessSource,
		firstTestFile:              fmt.Appendf(nil, firstTestText, p.pkg, harness),
	}
	for name, source := range p.code {
		source = bytes.TrimPrefix(source, []byte("\ufeff"))
		if start, end, ok := packageName(source); ok {
			pkg := string(source[start:end])
			if path.Dir(name) == "." {
				pkg = p.pkg
			}
			source = slices.Concat(source[:start], fmt.Appendf(nil, "%s; import _ %q", pkg, harness), source[end:])
		}
		added[name] = fmt.Appendf(nil, "//line %s:1:1\n%s", filepath.Join(p.dir, name), source) // for the compiler's messages
	}

	replace, written := map[string]string{}, files{}
	for name := range p.starter {
		replace[filepath.Join(p.dir, name)] = ""
	}
	for name, source := range added {
		stored := strconv.Itoa(len(written)) + ".go"
		written[stored], replace[filepath.Join(p.dir, name)] = source, filepath.Join(p.home, stored)
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(p.home, "overlay.json")
	return path, errors.Join(written.writeTo(p.home), os.WriteFile(path, overlay, 0o666))
}

// packageName returns where the name in a file's package clause starts and ends.
func packageName(source []byte) (start, end int, ok bool) {
	f, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly)
	if err != nil {
		return 0, 0, false
	}
	return int(f.Name.Pos() - f.FileStart), int(f.Name.End() - f.FileStart), true
}
