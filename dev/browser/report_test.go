package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestTheClassReportSaysThatNoTestRanAndFitsAPhone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	OK(t, os.CopyFS(dir, fstest.MapFS{
		"quiz/go.mod":       {Data: []byte("module quiz\ngo 1.24")},
		"quiz/quiz.go":      {Data: []byte("package quiz; func Answer() int { return 0 }")},
		"quiz/quiz_test.go": {Data: []byte(`package quiz; import "testing"; func TestAnswer(t *testing.T) { if Answer() != 42 { t.Fail() } }`)},
		"student/quiz.go":   {Data: []byte("package quiz; func Answer() int { return aNameThatIsNotDeclaredAndIsTooLongForTheWidthOfAPhone }")},
	}))
	grade := exec.Command(build(t, "./cmd/gridworld"), "grade", "quiz", "student", "--report", "report.html")
	grade.Dir = dir
	output, _ := grade.CombinedOutput()
	Says(t, string(output), "does not compile")

	p := launch(t).phone()
	p.do(chromedp.Navigate(fileURL(filepath.Join(dir, "report.html"))))
	p.run(`window.$ = (selector) => document.querySelector(selector)`)
	p.shows("body", "No tests were run")
	p.tap("summary")
	p.shows("pre", "undefined: aNameThatIsNotDeclared")
	p.until(`$("pre").scrollWidth <= $("pre").clientWidth && document.documentElement.scrollWidth <= 390`)
	p.shoot("class-report")
}
