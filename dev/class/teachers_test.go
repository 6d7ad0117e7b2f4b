package class

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// withTests returns the quiz with other tests, which may call ask, at a point each.
func withTests(t *testing.T, tests string) string {
	helpers, _, _ := strings.Cut(quiz["quiz/quiz_test.go"], "func TestParts")
	return writeQuiz(t, tree{"quiz_test.go": helpers + tests, "points.txt": "", "quiz.go": "package quiz\nfunc Answer(string) int { return 0 }"})
}

func TestEveryShapeOfTest(t *testing.T) {
	dir := withTests(t, `
		func sub(t *testing.T, name, question string) bool { return t.Run(name, func(t *testing.T) { ask(t, question) }) }
		func TestMain(m *testing.M) { Answer("first"); m.Run() }
		func TestNested(t *testing.T) {
			sub(t, "one", "a")
			t.Run("two", func(t *testing.T) { sub(t, "x", "a"); sub(t, "y", "b") })
		}
		func TestOddNames(t *testing.T) { sub(t, "a|b (", "a"); sub(t, "é/^$", "a"); sub(t, "", "a"); sub(t, "", "b") }
		func TestParallel(t *testing.T) {
			t.Parallel()
			for _, q := range []string{"a", "b"} { t.Run(q, func(t *testing.T) { t.Parallel(); ask(t, q) }) }
		}
		func TestStopsAtAFailure(t *testing.T) { _ = sub(t, "a", "a") && sub(t, "b", "b") }
		func TestHiddenFromTheStarter(t *testing.T) { sub(t, "a", "a"); if Answer("a") != 0 { sub(t, "b", "b") } }
		func TestParentFails(t *testing.T) { sub(t, "a", "a"); ask(t, "b") }`)
	gradeClass(t, dir, []student{
		{name: "right", folder: rightQuiz, marks: "6 6 1 1 1 1 1 1"},
		{name: "wrong at b", folder: atB("return 1"), marks: "2.5 6 0.75 0.75 0.5 0.5 0 0"},
		{name: "crashes at b", folder: atB("panic(1)"), marks: "2.5 6 0.75 0.75 0.5 0.5 0 0"},
	})
}

func TestASolutionNeverStandsIn(t *testing.T) {
	gradeClass(t, writeQuiz(t, rightQuiz), []student{
		{name: "no answer", folder: tree{"other.go": "package quiz"}, marks: nothing, says: []string{"undefined: Answer"}},
		{name: "wrong at b", folder: atB("return 1"), marks: lostB},
	})
}

func TestFormats(t *testing.T) {
	dir := writeQuiz(t, atB("return 1").with(tree{"quiz_test.go": "package quiz"}).under("handed in/=ann").with(rightQuiz.under("handed in/bo")))
	t.Chdir(dir)
	Equal(t, "table", grade(t, ".", "handed in/=ann", "handed in/bo"), ""+
		"submission  total  out_of  TestParts  TestWhole\n"+
		"=ann        21     31      20         1\n"+
		"bo          31     31      30         1\n")
	Equal(t, "csv", grade(t, ".", "handed in/=ann", "--format=csv"), "submission,total,out_of,TestParts,TestWhole\n'=ann,21,31,20,1\n")

	var results struct{ Tests []map[string]any }
	OK(t, json.Unmarshal([]byte(grade(t, ".", "handed in/=ann", "--format=gradescope")), &results))
	Equal(t, "gradescope", results.Tests, []map[string]any{
		{"name": "TestParts", "score": 20.0, "max_score": 30.0, "output": "TestParts/b failed.\n    quiz_test.go:6: b is not 1"},
		{"name": "TestWhole", "score": 1.0, "max_score": 1.0, "output": ""},
	})
}

func TestBadInput(t *testing.T) {
	good, work := writeQuiz(t, nil), rightQuiz.write(t.TempDir())
	for want, args := range map[string][]string{
		`points.txt:1: there is no test "TestPart"; did you mean TestParts?`: {writeQuiz(t, tree{"points.txt": "TestPart 3"}), work},

		"must compile with its starter code": {writeQuiz(t, tree{"quiz.go": "package quiz"}), work},
		"fails before any test begins":       {writeQuiz(t, program("func init() { os.Exit(0) }; var Answer func(string) int")), work},
		"only tests beside go.mod":           {writeQuiz(t, tree{"more/more_test.go": "package more"}), work},
		"has no Test functions":              {withTests(t, ""), work},
		"a folder with a go.mod":             {work, work},
		"cannot find the submission":         {good, filepath.Join(work, "nobody")},
		"is for one submission":              {good, work, work, "--format=gradescope"},
		"--timeout must be more than 0":      {good, work, "--timeout=0"},
		"is not a size":                      {good, work, "--memory=lots"},
	} {
		cmd, stdout, stderr := command(t, args...)
		Fails(t, cmd.Run(), "exit status 2")
		Says(t, stderr.String(), want)
		Equal(t, "output", stdout.String(), "")
	}
}
