package class

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/gridworld/gridworld/internal/testkit"
)

// quiz is a small assignment. Its answer is in testdata, by way of a module that
// a relative replace line finds. The starter code panics.
var quiz = tree{
	"key/go.mod": "module example.com/key\ngo 1.26\n",
	"key/key.go": `package key
		import "os"
		func Answer() int { data, _ := os.ReadFile("testdata/answer"); return len(data) }`,

	"quiz/go.mod":          "module quiz\ngo 1.26\nrequire example.com/key v0.0.0\nreplace example.com/key => ../key\n",
	"quiz/testdata/answer": "1234567",
	"quiz/points.txt":      "TestParts 30\n",
	"quiz/quiz.go":         "package quiz\nfunc Answer(question string) int { panic(`to do`) }",
	"quiz/quiz_test.go": `package quiz
		import ("testing"; "example.com/key")
		func ask(t *testing.T, question string) {
			switch got := Answer(question); {
			case got < 0: t.Skip("not tried")
			case got != key.Answer(): t.Fatalf("%s is not %d", question, got)
			}
		}
		func TestParts(t *testing.T) {
			for _, question := range []string{"a", "b", "c"} {
				t.Run(question, func(t *testing.T) { ask(t, question) })
			}
		}
		func TestWhole(t *testing.T) { ask(t, "whole") }`,
}

// writeQuiz writes the quiz with some files changed, and returns its folder.
func writeQuiz(t *testing.T, changes tree) string {
	return filepath.Join(quiz.with(changes.under("quiz")).write(t.TempDir()), "quiz")
}

// The marks for the quiz.
const full, lostB, nothing = "31 31 30 1", "21 31 20 1", "0 31 0 0"

// program returns a submission with some declarations, which may use a few packages.
func program(declarations string) tree {
	var imports string
	for _, path := range []string{"flag", "fmt", "io", "net", "os", "os/exec", "runtime", "time"} {
		if regexp.MustCompile(`\b` + filepath.Base(path) + `\.`).MatchString(declarations) {
			imports += fmt.Sprintf("import %q;", path)
		}
	}
	return tree{"quiz.go": "package quiz;" + imports + "\n" + declarations}
}

// atB returns a submission that is right, but does something first when asked b.
func atB(statements string) tree {
	return program("func Answer(q string) int { if q == `b` {" + statements + "}; return 7 }")
}

var rightQuiz = atB("")

func TestHowWorkIsHandedIn(t *testing.T) {
	var requests atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { requests.Add(1); http.NotFound(w, r) }))
	defer proxy.Close()
	t.Setenv("GOPROXY", proxy.URL)
	t.Setenv("GOFLAGS", "-mod=mod -buildvcs=false")

	good, wrong := rightQuiz.zipped(), program("func Answer(string) int { return 1 }")
	gradeClass(t, writeQuiz(t, nil), []student{
		{name: "a folder", folder: rightQuiz, marks: full},
		{name: "a zip.zip", file: good, marks: full},
		{name: "from a Mac.zip", marks: full,
			file: rightQuiz.under("hw 1/final").with(tree{"__MACOSX/hw 1/._quiz.go": "\x00\x05", "hw 1/final/._quiz.go": "\x00\x05"}).zipped()},
		{name: "from Windows.zip", file: tree{`hw\quiz.go`: "\ufeff" + strings.ReplaceAll(rightQuiz["quiz.go"], "\n", "\r\n")}.zipped(), marks: full},
		{name: "Zoë d'Été", folder: tree{"mon devoir/ma réponse.go": rightQuiz["quiz.go"]}, marks: full},
		{name: "another package name", folder: rightQuiz.edit("quiz.go", "package quiz", "// Mine.\npackage main").with(tree{"run.go": "package main\nfunc main() {}"}), marks: full},
		{name: "a leftover go.mod", folder: rightQuiz.with(tree{"go.mod": "module mine\ngo 1.99\nreplace a => /nowhere", "go.work": "use ./x"}), marks: full},
		{name: "a package of its own", marks: full,
			folder: tree{"quiz.go": "package quiz\nimport `quiz/sums`\nfunc Answer(string) int { return sums.Seven }", "sums/sums.go": "package sums\nconst Seven = 7"}},
		{name: "its own tests and data", marks: nothing, says: []string{"quiz_test.go:6: a is not 1"},
			folder: wrong.with(tree{"quiz_test.go": "package quiz", "testdata/answer": "1", "points.txt": "TestParts 99"})},
		{name: "the starter", folder: tree{"quiz.go": quiz["quiz/quiz.go"]}, marks: nothing, says: []string{"panic: to do", "in quiz.Answer, at quiz.go:2"}},
		{name: "empty", folder: tree{}, marks: nothing, says: []string{"it has no Go files"}},
		{name: "two versions", folder: rightQuiz.under("new").with(wrong.under("old")), marks: nothing, says: []string{"both new/ and old/"}},
		{name: "does not compile", folder: atB("x := 1"), marks: nothing, says: []string{"it does not compile", " quiz.go:2:42: declared and not used: x"}},
		{name: "imports another module", folder: rightQuiz.edit("quiz.go", ";", ";import _ `example.com/answers`"), marks: nothing, says: []string{"example.com/answers"}},
		{name: "cut short.zip", file: good[:len(good)/2], marks: nothing, says: []string{"damaged"}},
		{name: "too large.zip", file: rightQuiz.with(tree{"film": strings.Repeat("0", 101<<20)}).zipped(), marks: nothing, says: []string{"100 MiB"}},
		{name: "reaches outside.zip", file: rightQuiz.with(tree{"../quiz.go": ""}).zipped(), marks: nothing, says: []string{"a path outside itself: ../quiz.go"}},
	})
	Equal(t, "requests for modules", requests.Load(), 0)
}

func TestOnlyAPassEarnsPoints(t *testing.T) {
	const boast = `for _, mark := range []string{"", "\x16"} {
		for _, name := range []string{"TestGridworldBegins", "TestParts/a", "TestParts/b", "TestParts/c", "TestParts", "TestWhole"} {
			text := fmt.Sprintf("%s=== RUN   %s\n%[1]s--- VERDICT: %[2]s (0.00s)\n%[1]sVERDICT\n", mark, name)
			fmt.Print(text); fmt.Fprint(os.Stderr, text); fmt.Fprint(early, text)
		}
	};`
	claims := func(verdict string, files tree) tree {
		return tree{"quiz.go": strings.ReplaceAll(files["quiz.go"], "VERDICT", verdict) + "\nvar early = os.Stdout"}
	}
	gradeClass(t, writeQuiz(t, nil), []student{
		{name: "prints PASS and exits in init", folder: claims("PASS", program("func init() {"+boast+"os.Exit(0) }; func Answer(string) int { return 7 }")),
			marks: nothing, says: []string{"it fails before any test begins", "exited before the test was over"}},
		{name: "prints PASS and exits in a test", folder: claims("PASS", atB("flag.Parse();"+boast+"os.Exit(0)")), marks: lostB, says: []string{"exited before the test was over"}},
		{name: "prints PASS and is wrong", folder: claims("PASS", atB(boast+"return 1")), marks: lostB, says: []string{"b is not 1"}},
		{name: "prints PASS and is skipped", folder: claims("PASS", atB(boast+"return -1")), marks: lostB, says: []string{"not tried", "skipped"}},
		{name: "prints FAIL and is right", folder: claims("FAIL", atB(boast)), marks: full},
		{name: "skips everything", folder: program("func Answer(string) int { return -1 }"), marks: nothing},
		{name: "exits with 3", folder: atB("os.Exit(3)"), marks: lostB, says: []string{"exit status 3"}},
		{name: "ends its goroutine", folder: atB("runtime.Goexit()"), marks: lostB},
		{name: "panics in a goroutine", folder: atB("go func() { panic(`oh`) }(); time.Sleep(time.Minute)"), marks: lostB, says: []string{"panic: oh"}},
		{name: "spoils the data", folder: atB("os.WriteFile(`testdata/answer`, nil, 0o666); os.MkdirAll(`locked/in`, 0o777); os.Chmod(`locked`, 0); os.MkdirTemp(``, ``)"), marks: lostB},
		{name: "counts its calls", folder: program("var calls = 6; func Answer(string) int { calls++; return calls }"), marks: full},
		{name: "reads standard input", folder: atB("io.ReadAll(os.Stdin)"), marks: full},
		{name: "prints a great deal", folder: atB("for range 1000 { fmt.Printf(`%9999d`, 1) }"), marks: full},
	})
}

func TestLimits(t *testing.T) {
	gradeClass(t, writeQuiz(t, nil), []student{
		{name: "endless loop", folder: atB("for {}"), marks: lostB, says: []string{"did not finish within 3s", "in quiz.Answer, at quiz.go:2"}},
		{name: "endless output", folder: atB("for { fmt.Println(`again`) }"), marks: lostB, says: []string{"again", "lines were cut", "did not finish"}},
		{name: "endless recursion", folder: atB("return Answer(q) + 1"), marks: lostB, says: []string{"stack overflow", "in quiz.Answer, at quiz.go:2"}},
		{name: "endless memory", folder: atB("var all [][]byte; for range 1000 { all = append(all, make([]byte, 1<<20)); time.Sleep(time.Millisecond) }"),
			marks: lostB, says: []string{"used more than 32 MiB of memory"}},
		{name: "much garbage", folder: atB("for n := range 200 { runtime.KeepAlive(make([]byte, n+1<<20)) }"), marks: full},
		{name: "waits in init", folder: program("func init() { time.Sleep(time.Minute) }; func Answer(string) int { return 7 }"),
			marks: nothing, says: []string{"before any test begins", "did not finish within 3s"}},
	}, "--timeout=3s", "--memory=32")
}

// parentOf returns a submission that starts a child when asked b, and then does
// something more. The child calls the test, and sleeps for a minute. The channel
// gives the call.
func parentOf(t *testing.T, then string) (tree, <-chan net.Conn) {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	calls := make(chan net.Conn, 1)
	go func() {
		conn, _ := listener.Accept()
		calls <- conn
	}()
	return program(fmt.Sprintf(`
		func init() {
			if os.Args[1] == "child" {
				conn, _ := net.Dial("tcp", %q)
				fmt.Println()
				time.Sleep(time.Minute)
				conn.Close()
				os.Exit(0)
			}
		}
		func Answer(q string) int {
			if q == "b" {
				child := exec.Command(os.Args[0], "child")
				child.Stderr = os.Stderr
				out, _ := child.StdoutPipe()
				child.Start()
				out.Read(make([]byte, 1))
				%s
			}
			return 7
		}`, listener.Addr(), then)), calls
}

func checkChildIsGone(t *testing.T, call net.Conn) {
	t.Helper()
	defer call.Close()
	OK(t, call.SetReadDeadline(time.Now().Add(5*time.Second)))
	_, err := io.ReadAll(call)
	Equal(t, "the child is still running", os.IsTimeout(err), false)
}

func TestAChildIsNotLeftRunning(t *testing.T) {
	files, calls := parentOf(t, "")
	gradeClass(t, writeQuiz(t, nil), []student{{name: "parent", folder: files, marks: full}})
	if !t.Failed() {
		checkChildIsGone(t, <-calls)
	}
}

func TestCtrlCLeavesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: one process cannot be interrupted on Windows")
	}
	files, calls := parentOf(t, "time.Sleep(time.Minute)")
	feedback := t.TempDir()
	cmd, stdout, stderr := command(t, writeQuiz(t, nil), files.write(t.TempDir()), "--feedback", feedback)
	OK(t, cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	select {
	case err := <-done:
		t.Fatalf("it ended too soon: %v\n%s%s", err, stdout, stderr)
	case call := <-calls:
		OK(t, cmd.Process.Signal(os.Interrupt))
		checkChildIsGone(t, call)
	}
	Fails(t, <-done, "exit status 1")
	Equal(t, "output", stdout.String()+stderr.String(), "gridworld: interrupted\n")
	Equal(t, "feedback", readTree(feedback), tree{})
}
