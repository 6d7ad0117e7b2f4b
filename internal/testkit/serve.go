package testkit

import (
	"bufio"
	"context"
	"io"
	"regexp"
	"testing"
)

// Serve runs a server until the test ends, and returns the address that it prints.
func Serve(t testing.TB, serve func(ctx context.Context, out io.Writer) error) string {
	t.Helper()
	printed, out := io.Pipe()
	done := make(chan error, 1)
	go func() {
		err := serve(t.Context(), out)
		out.CloseWithError(err)
		done <- err
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	OK(t, err)
	go io.Copy(io.Discard, printed)
	t.Cleanup(func() { OK(t, <-done) })
	return regexp.MustCompile(`http://\S+`).FindString(line)
}
