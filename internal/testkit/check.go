package testkit

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Must returns value, or panics with err.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// OK ends the test at the first error.
func OK(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Equal ends the test if got is not want.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// Says fails the test unless text holds every phrase.
func Says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("want %q in:\n%s", phrase, text)
		}
	}
}

// Fails fails the test unless err is an error that holds every phrase.
func Fails(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("got no error, want one with %q", phrases)
		return
	}
	Says(t, err.Error(), phrases...)
}

// JSONLines reads a file with a T on each line.
func JSONLines[T any](t testing.TB, path string) (values []T) {
	t.Helper()
	for decoder := json.NewDecoder(bytes.NewReader(Must(os.ReadFile(path)))); ; {
		var value T
		err := decoder.Decode(&value)
		if err == io.EOF && len(values) > 0 {
			return values
		}
		OK(t, err)
		values = append(values, value)
	}
}

// Near fails the test unless a mean over some runs is within four standard
// errors of a published mean, whose runs had the given standard deviation.
func Near(t testing.TB, what string, got float64, runs int, mean, deviation float64) {
	t.Helper()
	errors := (got - mean) / (deviation / math.Sqrt(float64(runs)))
	t.Logf("%s: %.3f, which is %+.1f standard errors from %v", what, got, errors, mean)
	if math.Abs(errors) > 4 {
		t.Errorf("%s is too far from the published mean", what)
	}
}
