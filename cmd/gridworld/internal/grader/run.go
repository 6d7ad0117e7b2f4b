package grader

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gridworld/gridworld/cmd/gridworld/internal/grader/harness"
)

// An outcome is what came of running a program once.
type outcome struct {
	begun    []string          // the tests and subtests, in order
	verdicts map[string]string // PASS, FAIL or SKIP, for those that ended
	logged   string            // by the tests and the harness
	printed  string            // by anything else
	stack    []string          // where it crashed or was stopped
	err      error             // unless the program exited with 0
}

// run runs one top-level test, or none, and leaves out some subtests.
func (p *program) run(ctx context.Context, test string, skip []string) outcome {
	return p.launch(ctx, "-test.v=test2json", "-test.run="+pattern(firstTest, test), "-test.skip="+pattern(skip...))
}

// grace is how long the harness has to say that time is up, and where.
const grace = 2 * time.Second

// launch runs the program in a fresh copy of the assignment.
func (p *program) launch(ctx context.Context, args ...string) outcome {
	if ctx.Err() != nil {
		return outcome{err: ctx.Err()}
	}
	scratch, err := os.MkdirTemp(p.home, "")
	if err != nil {
		return outcome{err: err}
	}
	defer removeAll(scratch)
	work, report := filepath.Join(scratch, "work"), filepath.Join(scratch, "report")
	orders, err := json.Marshal(harness.Orders{Report: report, Timeout: p.limits.Timeout, Memory: int64(p.limits.Memory)})
	if err := errors.Join(err, p.given.writeTo(work), p.code.writeTo(work), os.WriteFile(report, nil, 0o666)); err != nil {
		return outcome{err: err}
	}
	cmd := exec.Command(p.binary(), append(args, "-"+harness.Flag)...)
	cmd.Dir = work
	// With GRIDTEST_UPDATE set, a golden run would record any answer as right.
	cmd.Env = append(cmd.Environ(), harness.Variable+"="+string(orders), "GRIDTEST_UPDATE=", "GOTRACEBACK=single")
	printed, err := execute(ctx, cmd, scratch, p.limits.Timeout+grace)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it did not finish within %v", p.limits.Timeout)
	}
	text, readErr := os.ReadFile(report)
	o := parseReport(string(text))
	printed, o.stack = p.splitStacks(printed)
	o.logged, o.printed, o.err = p.scrub(o.logged), p.scrub(printed), errors.Join(err, readErr)
	return o
}

// The testing package starts each line of its own with this byte, and indents
// all that tests log.
const framing = "\x16"

var event = regexp.MustCompile(`^(?:=== (RUN) +(\S+)|--- (PASS|FAIL|SKIP): (\S+) )`)

func parseReport(report string) outcome {
	o := outcome{verdicts: map[string]string{}}
	var logged strings.Builder
	for line := range strings.Lines(report) {
		line, framed := strings.CutPrefix(line, framing)
		if !framed {
			logged.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, "    "), "    "))
		} else if m := event.FindStringSubmatch(line); m != nil && m[1] == "RUN" {
			o.begun = append(o.begun, m[2])
		} else if m != nil {
			o.verdicts[m[4]] = m[3]
		}
	}
	o.logged = logged.String()
	return o
}

// passed reports whether a test passed, in a program that then ended well.
func (o outcome) passed(name string) bool { return o.err == nil && o.verdicts[name] == "PASS" }

// skipped reports whether a test was skipped, or any subtest of it.
func (o outcome) skipped(test string) bool {
	return slices.ContainsFunc(o.begun, func(name string) bool { return isWithin(name, test) && o.verdicts[name] == "SKIP" })
}

// explain says why a part of a test did not pass.
func (o outcome) explain(test, part string) string {
	var cause string
	switch exit, _ := errors.AsType[*exec.ExitError](o.err); {
	case exit != nil && exit.ExitCode() == harness.OverLimit: // the harness has said why
	case o.verdicts[test] == "FAIL":
	case o.err != nil:
		cause = fmt.Sprintf("The program ended abruptly: %v.", o.err)
	case o.verdicts[test] == "":
		cause = "The program exited before the test was over."
	case o.skipped(part) || o.verdicts[test] == "SKIP":
		cause = "It was skipped, which earns nothing."
	default:
		cause = "The test ended without running this part."
	}
	printed := clip(summaryLine.ReplaceAllString(o.printed, ""))
	if printed != "" {
		printed = "The program printed:\n" + strings.TrimRight(indent(printed), "\n")
	}
	var where string
	if o.stack != nil {
		where = clip("It was running:\n" + indent(strings.Join(o.stack, "\n")))
	}
	return strings.Join(slices.DeleteFunc([]string{clip(o.logged), cause, printed, where}, func(s string) bool { return s == "" }), "\n")
}
