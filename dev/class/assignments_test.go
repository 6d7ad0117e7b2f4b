package class

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

func assignment(t testing.TB, name string) string { return filepath.Join(Root(t), "assignments", name) }

func solution(t testing.TB, name string) tree { return readTree(assignment(t, "solutions/"+name)) }

// edit returns the files with some texts of one replaced, as old, new, old, new.
func (files tree) edit(name string, pairs ...string) tree {
	text := files[name]
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic(fmt.Sprintf("%s has no %q", name, pairs[i]))
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return files.with(tree{name: text})
}

func TestGecko(t *testing.T) {
	right := solution(t, "gecko")
	const library = "package main\nimport \"github.com/gridworld/gridworld/gecko\"\n"
	gradeClass(t, assignment(t, "gecko"), []student{
		{name: "solution", folder: right, marks: "100 100 10 90"},
		{name: "starter", folder: readTree(assignment(t, "gecko")), marks: "0 100 0 0"},
		{name: "wrong tie order", marks: "55 100 10 45", says: []string{"TestGecko/ties failed", "G#G", "step 1 goes wrong"},
			folder: right.edit("gecko.go", "cmp.Compare(a.AngleTo(aim), b.AngleTo(aim))", "cmp.Or(cmp.Compare(a.AngleTo(aim), b.AngleTo(aim)), cmp.Compare(b, a))")},
		{name: "beans left on the path", marks: "37 100 10 27", says: []string{"TestGecko/open_ground failed", "got a bean"},
			folder: right.edit("gecko.go", "w.Replace(new(actor.Flower), next)", "nil")},
		{name: "beans that stay", marks: "36 100 0 36", says: []string{"got PsychicBean (o)"},
			folder: right.edit("gecko.go", "w.Remove(b)", "nil")},
		{name: "endless recursion", marks: "46 100 10 36", says: []string{"stack overflow", "in gecko.(*PsychicGecko).search, at gecko.go:"},
			folder: right.edit("gecko.go", "\t}\n\treturn false, nil\n", "\t}\n\treturn g.search(w, from, mate)\n")},
		{name: "embeds ours", marks: "0 100 0 0", says: []string{"the library's gecko", "the library's bean"},
			folder: tree{"gecko.go": library + "type PsychicGecko struct{ gecko.PsychicGecko }\ntype PsychicBean struct{ gecko.PsychicBean }"}},
		{name: "renames ours", marks: "0 100 0 0",
			folder: tree{"gecko.go": library + "type PsychicGecko = gecko.PsychicGecko\ntype PsychicBean = gecko.PsychicBean"}},
	}, "--memory=64MiB")
}

func TestTheseus(t *testing.T) {
	right := solution(t, "theseus")
	t.Setenv("GRIDTEST_TIMEOUT", "2s")
	// The tests are of the search, the two ways to tell if sorted, and the two stacks.
	gradeClass(t, assignment(t, "theseus"), []student{
		{name: "solution", folder: right, marks: "100 100 42 9 9 20 20"},
		{name: "starter", folder: readTree(assignment(t, "theseus")), marks: "0 100 0 0 0 0 0"},
		{name: "a Pop that does not remove", marks: "90 100 42 9 9 10 20", says: []string{"s.Pop()", "the last gave 20, and should give 10"},
			folder: right.edit("slice.go", "\ttop := len(s.values) - 1\n\tclear(s.values[top:])\n\ts.values = s.values[:top]\n", "")},
		{name: "a search in another order", marks: "79 100 21 9 9 20 20", says: []string{"gave another path", "0  vE     >E"},
			folder: right.edit("search.go", "grid.South, grid.West, grid.East, grid.North", "grid.North, grid.East, grid.South, grid.West")},
		{name: "the error of Peek ignored in Pop", marks: "96 100 42 9 9 20 16", says: []string{"the last panicked", "linked.go:"},
			folder: right.edit("linked.go", "if value, err = s.Peek(); err != nil {\n\t\treturn value, err\n\t}", "value, _ = s.Peek()")},
		{name: "the error of Peek ignored in the search", marks: "86 100 28 9 9 20 20", says: []string{"should give the error maze.ErrNoPath"},
			folder: right.edit("search.go", "top, err := thread.Peek()\n\t\tif err != nil {\n\t\t\treturn nil, maze.ErrNoPath\n\t\t}", "top, _ := thread.Peek()")},
		{name: "equal values taken as unsorted", marks: "97 100 42 6 9 20 20", says: []string{"for [0 0] it gave false"},
			folder: right.edit("sorted.go", "less(values[i], values[i-1])", "!less(values[i-1], values[i])")},
		{name: "only one file", folder: tree{"slice.go": right["slice.go"]}, marks: "20 100 0 0 0 20 0", says: []string{"missing: linked.go, main.go, search.go, sorted.go"}},
		{name: "calls the library", marks: "38 100 0 9 9 0 20", says: []string{"calls the maze's own Search", "built on the library's stack.Slice[int]"},
			folder: right.edit("search.go", "\tmarked := map", "\tif thread != nil {\n\t\treturn m.Search(start, goal, thread)\n\t}\n\tmarked := map").
				with(tree{"slice.go": "package main\nimport \"github.com/gridworld/gridworld/stack\"\ntype SliceStack[T any] struct{ stack.Slice[T] }"})},
	})
}

func TestBugs(t *testing.T) {
	right := solution(t, "bugs")
	gradeClass(t, assignment(t, "bugs"), []student{
		{name: "solution", folder: right, marks: "100 100 20 10 10 15 15 15 15"},
		{name: "starter", folder: readTree(assignment(t, "bugs")), marks: "0 100 0 0 0 0 0 0 0"},
		{name: "never asks CanMove", marks: "90 100 10 10 10 15 15 15 15", says: []string{"after step 2, the world is not as expected", "ask CanMove before Advance"},
			folder: right.edit("bugs.go", " && b.CanMove(w)", "")},
		{name: "hops over anything", marks: "97 100 20 10 10 15 15 12 15", says: []string{"TestJumper/no_hop_over_another failed"},
			folder: right.edit("bugs.go", "actor.Is[*actor.Rock](w.At(over))", "w.At(over) != nil")},
		{name: "chance from the rand package", marks: "95 100 20 10 10 15 15 15 10", says: []string{"Take chance from w.Rand()"},
			folder: right.edit("chameleon.go", "w.Rand().IntN", "rand.IntN", "import (", "import (\n\"math/rand/v2\"")},
	})
}

// A student follows the handout's first commands in a copy, with the solution
// written over the starter code.
func TestAHandedOutCopy(t *testing.T) {
	for name, shows := range map[string]string{"gecko": "PsychicGecko 1 1", "theseus": "Theseus 0 0", "bugs": "Chameleon 10 21"} {
		t.Run(name, func(t *testing.T) {
			handout := readTree(assignment(t, name))
			for _, link := range regexp.MustCompile(`!\[.*\]\((.*)\)`).FindAllStringSubmatch(handout["README.md"], -1) {
				Equal(t, link[1]+" is handed out", handout[link[1]] != "", true)
			}
			dir := handout.with(solution(t, name)).write(t.TempDir())
			point := strings.Fields(regexp.MustCompile(`go mod edit .*=`).FindString(handout["README.md"]))
			point[len(point)-1] += Root(t)
			Run(t, dir, point...)
			Run(t, dir, "go", "test")
			Run(t, dir, "go", "build", "-o", "program.exe")
			Says(t, Get(t, Start(t, filepath.Join(dir, "program.exe"))+"api/board"), shows)
		})
	}
}

// BenchmarkGeckoClass grades one class of b.N right geckos, as with -benchtime
// 100x -cpu 1. No two are alike, so Go's cache saves no student's build.
func BenchmarkGeckoClass(b *testing.B) {
	right, class := solution(b, "gecko"), b.TempDir()
	handedIn := readTree(assignment(b, "gecko")).with(right)
	args := []string{"--format=csv", assignment(b, "gecko")}
	for i := range b.N {
		dir := filepath.Join(class, fmt.Sprint("student", i))
		args = append(args, handedIn.with(tree{"gecko.go": fmt.Sprintf("%s\nconst Author = %q\n", right["gecko.go"], dir)}).write(dir))
	}
	b.Setenv("GOMAXPROCS", fmt.Sprint(runtime.GOMAXPROCS(0)))
	cmd, stdout, _ := command(b, args...)
	b.ResetTimer()
	OK(b, cmd.Run())
	Equal(b, "full marks", strings.Count(stdout.String(), ",100,100,"), b.N)
	b.ReportMetric((cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Seconds()/float64(b.N), "cpu-s/op")
}
