// Package grader marks students' submissions with an assignment's tests.
//
// [Open] runs the tests on the starter code to learn their parts: the subtests,
// and each test that has none. Every submission is marked on those parts. It is
// built once, and each part then has a process and a fresh folder to itself.
// A part earns its points only if the testing package reports that it passed, in
// a file that is kept apart from all that the submission prints.
package grader

import (
	"context"
	"errors"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// Limits are what each part of a test may use.
type Limits struct {
	Timeout time.Duration
	Memory  Size
}

// A Result is one submission's marks.
type Result struct {
	Name  string
	Marks []Mark // one for each test

	Problem string   // why no test could be run, in one line
	Details string   // the compiler's words
	Missing []string // files for which the starter code stood in
}

// A Mark is what one top-level test earned.
type Mark struct {
	Test          string
	Score, Points float64
	Failures      []Failure
}

// A Failure is a part of a test that earned nothing.
type Failure struct{ Part, Output string }

// Total returns the sum of the scores, and of the points.
func (r Result) Total() (score, points float64) {
	for _, m := range r.Marks {
		score, points = score+m.Score, points+m.Points
	}
	return hundredths(score), hundredths(points)
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// Grade marks the submissions, one on each core, and calls done as each is
// finished. A fault in a submission is part of its result, and not an error.
func (a *Assignment) Grade(ctx context.Context, submissions []Submission, done func()) ([]Result, error) {
	results := make([]Result, len(submissions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range submissions {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				results[i], err = a.grade(ctx, s)
				done()
			}
			return err
		})
	}
	return results, group.Wait()
}

func (a *Assignment) grade(ctx context.Context, s Submission) (Result, error) {
	result := Result{Name: s.Name}
	for _, t := range a.tests {
		result.Marks = append(result.Marks, Mark{Test: t.name, Points: t.points})
	}
	code, err := readSubmission(s.Path)
	if err != nil {
		result.Problem = err.Error()
		return result, nil
	}
	dir, err := os.MkdirTemp(a.temp, "")
	if err != nil {
		return result, err
	}
	defer removeAll(dir)

	maps.DeleteFunc(code, func(name string, _ []byte) bool { return a.isReserved(name) })
	p, missing, err := a.buildOrComplete(ctx, dir, code)
	if failure, ok := errors.AsType[compileError](err); ok {
		result.Problem, result.Details = "it does not compile", failure.Error()
		return result, nil
	} else if err != nil {
		return result, err
	}
	result.Missing = missing

	// A program that cannot reach its first test is not given the time again for each.
	if start := p.run(ctx, "", nil); !start.passed(firstTest) {
		result.Problem, result.Details = "it fails before any test begins", start.explain(firstTest, firstTest)
		return result, ctx.Err()
	}
	for i, t := range a.tests {
		result.Marks[i] = p.mark(ctx, t)
	}
	return result, ctx.Err()
}

// buildOrComplete builds a submission. If that fails, it tries again with the
// starter's files in place of those that are missing, and returns their names.
func (a *Assignment) buildOrComplete(ctx context.Context, dir string, code files) (p *program, missing []string, err error) {
	p, err = a.build(ctx, dir, code)
	if _, failed := errors.AsType[compileError](err); !failed || a.starterPasses {
		return p, nil, err
	}
	completed := maps.Clone(a.starter)
	maps.Copy(completed, code)
	missing = slices.DeleteFunc(a.starter.names(), code.has)
	if len(missing) > 0 {
		if p, err := a.build(ctx, dir, completed); err == nil || ctx.Err() != nil {
			return p, missing, err
		}
	}
	return nil, nil, err
}

// mark runs each part of a test. It skips the other parts, and does not just
// select the one, so a subtest that the starter never reached must pass too.
func (p *program) mark(ctx context.Context, t test) Mark {
	m := Mark{Test: t.name, Points: t.points}
	earned := 0.0
	for i, part := range t.parts {
		others := slices.Delete(namesOf(t.parts), i, i+1)
		if o := p.run(ctx, t.name, others); o.passed(t.name) && o.passed(part.name) && !o.skipped(part.name) {
			earned += part.share
		} else {
			m.Failures = append(m.Failures, Failure{part.name, o.explain(t.name, part.name)})
		}
	}
	m.Score = hundredths(earned * t.points)
	return m
}
