//go:build !gridworld_export

package view

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/hosting"
	"github.com/gridworld/gridworld/internal/supervisor"
	"github.com/gridworld/gridworld/internal/web"
	"github.com/gridworld/gridworld/view/internal/timeline"
)

// serve answers the page over HTTP.
func serve(ctx context.Context, config timeline.Config, s settings) error {
	if err := readEnvironment(&config); err != nil {
		return err
	}
	devFolder := os.Getenv(hosting.FolderVar)
	if devFolder != "" {
		config.Hosted = true
		s.addr = ":0" // the supervisor has the address that the user sees
		go watchSupervisor(devFolder)
	}
	server, err := web.Listen(s.addr)
	if err != nil {
		return err
	}
	defer server.Close()
	if devFolder == "" && (s.supervised || config.Failure != nil) {
		return superviseSelf(ctx, server, s)
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	t, err := timeline.New(ctx, config)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	if devFolder != "" {
		return serveForDev(ctx, server, t, devFolder)
	}
	return server.Serve(ctx, newHandler(t), s.out, !s.noBrowser)
}

// superviseSelf shows the view of a second copy of this program.
func superviseSelf(ctx context.Context, server *web.Server, s settings) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	config := supervisor.Config{Args: os.Args[1:], Server: server, Browser: !s.noBrowser, Address: s.out, Output: os.Stdout, Errors: os.Stderr}
	if build, ok := debug.ReadBuildInfo(); ok {
		config.Module.Path = build.Main.Path
	}
	config.Module.Dir, _ = os.Getwd() // which only shortens the paths in a stack trace
	versions := make(chan supervisor.Version, 1)
	versions <- supervisor.Version{Executable: executable}
	close(versions)
	return supervisor.Run(ctx, config, versions)
}

// watchSupervisor ends the program if its supervisor ends or has already ended, as at Ctrl-C,
// even during a set-up that hangs. Windows does not show that, but there Ctrl-C reaches both.
func watchSupervisor(folder string) {
	parent, err := strconv.Atoi(os.Getenv(hosting.ParentVar))
	if err != nil { // the command is installed apart from the library, and may not set it
		parent = os.Getppid()
	}
	for os.Getppid() == parent {
		time.Sleep(200 * time.Millisecond)
	}
	exitAsOrphan(folder)
}

// exitAsOrphan ends a program whose supervisor has gone, and so cannot remove its folder.
func exitAsOrphan(folder string) {
	for _, name := range []string{hosting.JournalFile, hosting.MarkFile, "."} {
		os.Remove(filepath.Join(folder, name))
	}
	os.Exit(1)
}

// readEnvironment applies the variables that choose a test's failure, a board, a seed and a step.
func readEnvironment(config *timeline.Config) (err error) {
	if path := os.Getenv(hosting.FailureVar); path != "" {
		f, err := failure.Load(path)
		if err != nil {
			return err
		}
		config.Failure, config.Seed, config.Game = f, f.Seed, nil // a game would play on by itself
		if f.Board != "" {
			config.Board = &timeline.BoardFile{Path: f.Board}
		}
		return nil
	}
	seed, step := os.Getenv(hosting.SeedVar), os.Getenv(hosting.StepVar)
	if seed != "" {
		config.Seed, err = strconv.ParseUint(seed, 10, 64)
		if err != nil {
			return fmt.Errorf("%s must be a whole number, not %q", hosting.SeedVar, seed)
		}
	}
	if step != "" {
		config.Step, err = strconv.Atoi(step)
		if err != nil || config.Step < 0 {
			return fmt.Errorf("%s must be a whole number, not %q", hosting.StepVar, step)
		}
	}
	if path := os.Getenv(hosting.BoardVar); path != "" {
		config.Board = &timeline.BoardFile{Path: path, UseItsSeed: seed == ""}
	}
	return nil
}

// A devHost is a supervisor, such as gridworld dev, as the program that it runs sees it.
type devHost struct {
	journal, mark *os.File
	out           io.Writer
	muted         atomic.Bool
}

func (h *devHost) Append(record []byte)    { h.journal.Write(record) }
func (h *devHost) SetProgress(mark []byte) { h.mark.WriteAt(mark, 0) }
func (h *devHost) Restart()                { h.signal(hosting.Restart) }

func (h *devHost) Mute(muted bool) {
	switch was := h.muted.Swap(muted); {
	case muted && !was:
		h.signal(hosting.Mute)
	case was && !muted:
		h.signal(hosting.Unmute)
	}
}

func (h *devHost) signal(text string) { io.WriteString(h.out, hosting.SignalPrefix+text+"\n") }

// serveForDev serves a timeline to a supervisor, which has given the program a folder.
func serveForDev(ctx context.Context, server *web.Server, t *timeline.Timeline, folder string) error {
	journal, err := os.Create(filepath.Join(folder, hosting.JournalFile))
	if err != nil {
		return err
	}
	defer journal.Close()
	mark, err := os.Create(filepath.Join(folder, hosting.MarkFile))
	if err != nil {
		return err
	}
	defer mark.Close()
	host := &devHost{journal: journal, mark: mark, out: os.Stdout}

	mux := http.NewServeMux()
	mux.Handle("/", newHandler(t))
	mux.HandleFunc("POST /"+hosting.ResumeRoute, func(w http.ResponseWriter, r *http.Request) {
		var handover hosting.Handover
		path := filepath.Join(folder, hosting.HandoverFile)
		text, err := os.ReadFile(path)
		if err := errors.Join(err, json.Unmarshal(text, &handover), os.Remove(path)); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		t.Resume(host, handover)
		http.NewResponseController(w).Flush()
		<-r.Context().Done()
		if ctx.Err() == nil { // the supervisor has been killed
			exitAsOrphan(folder)
		}
	})
	host.signal(hosting.Ready + " " + server.URL())
	return server.Serve(ctx, mux, io.Discard, false)
}
