// Package timeline runs a scene forward and back for a user. It takes each
// [Command] in turn and gives out a [Status], and knows nothing of how they travel.
//
// A history is what has happened since one start, and a run is one world that
// plays it. A run only goes forward. To go anywhere else a command just sets the
// goal, and a new run is built and played until it gets there.
//
// The timeline never calls the user's code itself. One job at a time does, on a
// goroutine of its own, so that the timeline answers even if that code hangs.
package timeline

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/guard"
	"github.com/gridworld/gridworld/view/internal/frame"
)

// A State is what a timeline is doing.
type State string

// The states. In the first two there is a run, and it is at the goal.
const (
	Idle      State = "idle"      // waiting for a command, or obeying one
	Running   State = "running"   // stepping at the chosen speed
	Seeking   State = "seeking"   // on the way to the goal
	Recording State = "recording" // visiting every position, for a download
	Hung      State = "hung"      // waiting for code that is late
	Lost      State = "lost"      // without a world, because the set-up failed
)

// A Config is what a timeline starts from.
type Config struct {
	Title   string
	Model   Model
	Seed    uint64
	Kinds   []board.Kind     // for the palette and for board files
	Board   *BoardFile       // to show in place of the model's own world, or nil
	Step    int              // to open at, unless there is a Failure
	Game    *Game            // or nil
	Failure *failure.Failure // of a test, which the board and the seed are from; or nil
	Opening []Command        // to obey at first
	Warning string           // to show at first

	// Hosted has the timeline do nothing until [Timeline.Resume] is called.
	Hosted bool

	// SparseMarks is for a host to which a mark for every step would be costly.
	SparseMarks bool
}

// A Game is how a page that opens as a game is played.
type Game struct {
	Speed float64 `json:"speed"` // in steps a second; at 0 only hooks step the world
}

// Check refuses a speed that a timeline cannot run at.
func (g Game) Check() error { return Speed(g.Speed).check(nil) }

// A Timeline is a scene with its past. Its exported methods are safe to call
// at any time. The others are called with the lock held.
type Timeline struct {
	config Config
	wake   chan struct{} // tells the loop that there may be work
	launch func()        // starts the loop of a hosted timeline

	mu sync.Mutex
	navigation
	queue            []Command
	job              *job      // under way, if any
	patience         int       // how many ticks a job may go without progress
	departed         time.Time // when Seeking or Recording began
	pace             pace
	hang             *hang             // while Hung
	pendingRecording *pendingRecording // while Recording
	display
	chosen frame.Choice // the number that has a histogram

	keepCheck      keepCheck
	unfinishedSeek unfinishedSeek
	diverged       *history // the one that the present journey has found it cannot repeat
	abandoned      *job     // the last that hung and was given up
	openRuns       []*run   // that have not been closed
	hint           *hint    // or nil
	journal        journal
	trace          *trace  // or nil
	reload         *reload // if this code has replaced other code
}

// A navigation is where a timeline is going, and with what.
type navigation struct {
	state       State
	goal        historyPos
	run         *run // may be nil; while there is a job, the run is the job's
	previousRun *run // the one that a journey left, in case it is cancelled
}

// New calls the set-up, and returns a timeline that works until ctx is done.
func New(ctx context.Context, config Config) (*Timeline, error) {
	start := historyPos{history: &history{origin: origin{model: config.Model, seed: config.Seed, file: config.Board, failure: config.Failure}}}
	r, began := newRun(start.history), time.Now()
	call := guard.Start(func() error {
		if err := start.origin.useSeedOfFile(config.Kinds); err != nil {
			return err
		}
		return r.setUp(start.origin, config.Kinds)
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-call.Done():
	}
	if err := call.Wait(); isCrash(err) {
		return nil, fmt.Errorf("the set-up %w", err)
	} else if err != nil {
		return nil, err
	}
	config.Seed = start.origin.seed
	t := &Timeline{
		config: config, wake: make(chan struct{}, 1), navigation: navigation{state: Idle, goal: start, run: r},
		patience: leastPatience, pace: pace{speed: 5}, display: newDisplay(),
	}
	if config.Game != nil && config.Game.Speed > 0 {
		t.pace.speed = config.Game.Speed
	}
	t.openRuns, r.lastJob = []*run{r}, &job{call: call}
	t.allowFor(int(time.Since(began) / tick))
	start.warning = Warning{t.announce(), config.Warning}
	t.absorb()
	if config.Failure != nil {
		t.seekFailure(config.Failure)
	} else if config.Step > 0 {
		GoTo(config.Step).obey(t)
	}
	t.queue = slices.Clone(config.Opening)
	if config.Hosted {
		t.launch = func() { go t.loop(ctx) }
	} else {
		go t.loop(ctx)
	}
	return t, nil
}

// loop works whenever a job ends, a command comes, or it is time to.
func (t *Timeline) loop(ctx context.Context) {
	ticks, alarm := time.NewTicker(tick), time.NewTimer(0)
	defer ticks.Stop()
	defer func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.dropHint()
		t.closeAll()
	}()
	for ctx.Err() == nil {
		t.mu.Lock()
		var ended <-chan struct{}
		t.proceed()
		if t.hint != nil && (t.hint.at != t.goal || t.state != Idle) {
			t.dropHint()
		}
		t.writeJournal()
		if t.job != nil {
			ended = t.job.call.Done()
		} else if t.state == Running {
			alarm.Reset(t.pace.wait())
		}
		t.mu.Unlock()
		select {
		case <-ctx.Done():
		case <-ended:
		case <-t.wake:
		case <-alarm.C:
		case <-ticks.C:
			t.mu.Lock()
			t.checkProgress()
			t.mu.Unlock()
		}
	}
}

// wakeLoop has the loop look for work.
func (t *Timeline) wakeLoop() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// proceed does the most pressing thing, until it has to wait.
func (t *Timeline) proceed() {
	for t.job == nil || t.job.ended() {
		switch {
		case t.job != nil:
			t.finish()
		case t.state == Hung && t.hang.job.ended():
			t.resume()
		case t.state == Hung && t.asksToLeave():
			t.leaveHang()
		case t.mustStartOver():
			t.startOver()
		case t.frameIsDue():
			t.draw()
		case t.checkpointIsDue():
			t.checkpoint()
		case t.checkIsDue():
			t.check()
		case t.state != Hung && t.droppedRun() >= 0:
			t.closeDropped()
		case t.canObey():
			t.obey()
		case t.mustTravel():
			t.travel()
		case t.state == Seeking:
			t.arrive()
		case t.state == Recording:
			t.record()
		case t.abandoned != nil && t.state != Hung:
			t.stopAbandoned()
		case t.state == Running && t.pace.due() > 0:
			t.advance(t.pace.due())
		case t.lookAheadIsDue():
			t.lookAhead()
		default:
			return
		}
	}
}

// pause ends Running, and leaves any other state alone.
func (t *Timeline) pause() {
	if t.state == Running {
		t.state = Idle
	}
}

// isRunning reports whether the timeline is Running, or will be once it has arrived.
func (t *Timeline) isRunning() bool {
	return t.state == Running || t.state == Seeking && slices.Contains(t.queue, Command(Play{}))
}
