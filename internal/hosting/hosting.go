// Package hosting is what a program shares with its hosts: package lab, package supervisor,
// and the page that gridworld export writes.
//
// A supervisor, such as gridworld dev, gives the program a private folder. The program calls its set-up,
// listens on a port of its own, and prints the signal [Ready]. The supervisor then ends
// the last program, writes a [Handover], and posts to [ResumeRoute]. From then on
// it passes the page's requests to the program, which keeps a journal in the folder.
package hosting

import "os"

// The environment variables that the view reads.
const (
	FolderVar  = "GRIDWORLD_DEV"     // the private folder
	ParentVar  = "GRIDWORLD_PARENT"  // the supervisor's process ID
	BoardVar   = "GRIDWORLD_BOARD"   // a board file to show in place of the set-up's world
	FailureVar = "GRIDWORLD_FAILURE" // a file in which a test has described its failure
	PageVar    = "GRIDWORLD_PAGE"    // set in a page from gridworld export
	SeedVar    = "GRIDWORLD_SEED"
	StepVar    = "GRIDWORLD_STEP" // the step to open at
)

// WantsView reports whether the environment asks the program to show its view.
func WantsView() bool {
	return os.Getenv(FolderVar)+os.Getenv(BoardVar)+os.Getenv(FailureVar)+os.Getenv(PageVar) != ""
}

// The files in the folder.
const (
	JournalFile  = "journal"
	MarkFile     = "mark"
	HandoverFile = "handover.json"
)

// ResumeRoute has the program read the handover. The answer never ends, and the
// program exits if the request does, so that it cannot outlive the supervisor.
const ResumeRoute = "api/resume"

// A signal is a line of the program's output that starts with SignalPrefix. It is
// in the output so that it keeps its place among what the program prints.
const (
	SignalPrefix = "\x00gridworld:"

	Ready   = "ready" // and then a space and the program's address
	Mute    = "mute"
	Unmute  = "unmute"
	Restart = "restart"
)

// A Handover is what a program inherits from the one before it.
type Handover struct {
	Journal, Mark []byte
	NewCode       bool
	Death         *Death // nil unless the last program ended by itself
}

// A Death is how a program ended.
type Death struct {
	Verb   string // such as "ran out of memory"
	Detail string
	Stack  string // the user's own lines, if they are known
}
