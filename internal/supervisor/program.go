package supervisor

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gridworld/gridworld/internal/hosting"
)

// A program is one run of an executable. Nothing ever happens to a nil program.
type program struct {
	*Process
	version  Version
	late     <-chan time.Time // nil if this version has been run before
	folder   string
	output   *output
	lifeline io.Closer // see [hosting.ResumeRoute]
}

// startProgram runs a version. If that has been run before, what it prints
// before it shows its view is not printed again.
func startProgram(config Config, v Version, again bool) (*program, error) {
	folder, err := os.MkdirTemp("", "gridworld-run-")
	if err != nil {
		return nil, err
	}
	p := &program{version: v, folder: folder, output: newOutput(config.Output, again)}
	if !again {
		p.late = time.After(slowStart)
	}
	command := exec.Command(v.Executable, config.Args...)
	command.Dir, command.Stdout, command.Stderr = config.Dir, p.output, p.output
	command.Env = slices.Concat(command.Environ(), config.Env, []string{hosting.FolderVar + "=" + folder, hosting.ParentVar + "=" + strconv.Itoa(os.Getpid())})
	p.Process, err = Start(command)
	if err != nil {
		os.Remove(folder)
		return nil, err
	}
	return p, nil
}

func (p *program) becameReady() <-chan struct{} {
	if p == nil {
		return nil
	}
	return p.output.ready
}

func (p *program) becameLate() <-chan time.Time {
	if p == nil {
		return nil
	}
	return p.late
}

func (p *program) wantsRestart() <-chan struct{} {
	if p == nil {
		return nil
	}
	return p.output.restart
}

func (p *program) ended() <-chan struct{} {
	if p == nil {
		return nil
	}
	return p.done
}

// resume gives the program a timeline. A program that cannot take it is killed.
func (p *program) resume(handover hosting.Handover) {
	text, _ := json.Marshal(handover)
	os.WriteFile(filepath.Join(p.folder, hosting.HandoverFile), text, 0o600) // the program reports any failure
	reply, err := http.Post(p.output.address+hosting.ResumeRoute, "", nil)
	if err == nil {
		p.lifeline = reply.Body
	}
	if err != nil || reply.StatusCode != http.StatusOK {
		p.Kill()
	}
}

// show has the program's page show a problem.
func (p *program) show(problem Problem) { p.send("problem", problem) }

// showFindings has the program's page show some findings, or with "" none.
func (p *program) showFindings(findings string) {
	if p != nil {
		p.send("findings", findings)
	}
}

// send gives the program a command, with an argument of the same name.
func (p *program) send(command string, argument any) {
	text, _ := json.Marshal(map[string]any{"do": command, command: argument})
	if reply, err := http.Post(p.output.address+"api/command", "application/json", bytes.NewReader(text)); err == nil {
		reply.Body.Close()
	}
}

// stop ends the program, and returns what it kept of its timeline.
func (p *program) stop() (journal, mark []byte) {
	if p == nil {
		return nil, nil
	}
	p.Kill()
	if p.lifeline != nil {
		p.lifeline.Close()
	}
	defer os.RemoveAll(p.folder)
	journal, _ = os.ReadFile(filepath.Join(p.folder, hosting.JournalFile))
	mark, _ = os.ReadFile(filepath.Join(p.folder, hosting.MarkFile))
	return journal, mark
}
