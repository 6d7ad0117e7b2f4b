package view_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

func TestTheBrowserIsOpenedAtThePrintedAddress(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "opened")
	OK(t, syscall.Mkfifo(pipe, 0o600))
	OK(t, os.WriteFile(filepath.Join(dir, "xdg-open"), []byte("#!/bin/sh\nprintf %s \"$*\" >\"$OPENED\"\nexit 3\n"), 0o700))
	t.Setenv("PATH", dir)
	t.Setenv("OPENED", pipe)
	t.Setenv("DISPLAY", ":0")
	url := Serve(t, func(ctx context.Context, out io.Writer) error {
		return view.ServeScene(ctx, drifters, view.WithOutput(out))
	})
	Equal(t, "what was opened", string(Must(os.ReadFile(pipe))), url)
	Says(t, Get(t, url+"api/board"), "Drifter") // though the opener failed
}
