package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/guard"
	"github.com/gridworld/gridworld/internal/scenes"
	"github.com/gridworld/gridworld/view/internal/chart"
	"github.com/gridworld/gridworld/view/internal/frame"
)

// slice is how long a job plays before commands and frames get their turn.
const slice = 15 * time.Millisecond

// A run is one call of the set-up, and the entries that its world has played.
type run struct {
	historyPos
	scene   scenes.Scene
	setting frame.Setting
	chart   chart.Chart
	latest  entryResult

	outcomes []outcome     // of the entries that the history has not been told of
	work     time.Duration // how long it takes to play this far from the start
	checked  int           // the last position at which it was saved or restored
	progress sharedProgress

	failure   *failure.Failure // whose run it should repeat, or nil
	setUpTime time.Duration
	restored  bool   // from a checkpoint
	lines     []Line // of the entry that is being played

	stopNotes  func()
	isDetached bool // it has been handed to a search, and the timeline no longer follows it

	// These are set for each job.
	lastJob *job
	host    Host // or nil
	marker  marker
	live    bool // the user is watching it play, so breakpoints work
	known   int  // the last position that has been played before
	side    bool // it is not the timeline's own run, and is never shown
}

// An entryResult is what an entry leaves to show, besides the world.
type entryResult struct {
	fault  *Fault
	turn   *frame.Turn
	result *frame.Result
	pause  *Line
}

// An outcome is how an entry turned out.
type outcome struct {
	position, step int
	midStep        bool
	hash           uint32
	digest         uint32 // to compare with a failing test's, or 0
	lines          []Line
	refusal        error  // of an edit that once worked
	part           Edit   // a Turn or a Breakpoint that the history does not have yet
	lastActor      uint32 // whose turn ended that part
}

// stepPlayed returns the number of the step that the entry played all or part of, or came after.
func (o outcome) stepPlayed() int {
	if o.midStep {
		return o.step + 1
	}
	return o.step
}

// A Fault is an error or a crash in the user's code.
type Fault struct {
	Title  string `json:"title"`
	Detail string `json:"detail"`
	Stack  string `json:"stack,omitempty"`
	Actor  uint32 `json:"actor,omitempty"`  // that is to blame
	NoBack bool   `json:"noBack,omitempty"` // the world that is shown is from before the fault
}

func isCrash(err error) bool {
	_, crashed := errors.AsType[*guard.Crash](err)
	return crashed
}

// newFault describes an error as "who failed when".
func newFault(who, when string, err error) *Fault {
	if crash, ok := errors.AsType[*guard.Crash](err); ok {
		return &Fault{Title: who + " " + crash.Verb() + " " + when, Detail: crash.Value, Stack: crash.Stack}
	}
	return &Fault{Title: who + " failed " + when, Detail: err.Error()}
}

func newRun(h *history) *run { return &run{historyPos: historyPos{h, -1}} }

// newSideRun returns a run for a check of some kind.
func newSideRun(h *history) *run { return &run{historyPos: historyPos{h, -1}, side: true} }

// setUp plays the start of a history.
func (r *run) setUp(o origin, kinds []board.Kind) (err error) {
	began := time.Now()
	r.scene, r.setting, err = o.build(kinds)
	if err != nil {
		return err
	}
	r.failure = o.testsRun()
	r.progress.cols = r.scene.World.Cols()
	r.scene.World.AroundAct(func(a actor.Actor, act func() error) error {
		if r.isDetached {
			return act()
		}
		return r.during(a, act)
	})
	r.scene.World.EndSetup() // edits and keys are not part of the set-up
	r.stopNotes = r.scene.World.WatchNotes(r.note)
	r.sumUp()
	r.setUpTime = time.Since(began)
	return nil
}

// begin notes what the user's code is about to be called for.
func (r *run) begin(doing activity) {
	p := progress{position: r.position, step: -1, doing: doing}
	if r.position >= 0 {
		p.step = r.scene.World.Steps()
	}
	r.progress.set(p)
	if r.host == nil || doing == measuring { // which is a part of the entry
		return
	}
	if r.side {
		p.doing = checking
	}
	r.mark(p)
	r.host.Mute(r.side || !r.live && r.position < r.known)
}

// play follows a script toward a position. It ends early at a fault, a stop or a
// breakpoint, or when its slice of time is up.
func (r *run) play(edits script, target int) {
	began := time.Now()
	defer func() { r.work += time.Since(began) }()
	r.marker.target, r.marker.until = target, 0
	for r.position < target {
		switch e := edits.entryAt(r.position + 1); {
		case r.stepEndedEarly(edits):
			r.latest = entryResult{}
			r.endEntry()
		case e.edit == nil:
			r.step()
		default:
			r.redo(e)
		}
		if _, stopped := r.scene.World.Stopped(); stopped || r.latest.fault != nil || r.latest.pause != nil || time.Since(began) > slice {
			return
		}
	}
}

// playAll plays a side run all the way to a position, through any crashes.
func (r *run) playAll(edits script, target int) {
	for r.position < target {
		crash := guard.Run(func() error {
			r.play(edits, target)
			return nil
		})
		if crash != nil {
			r.crashed(crash)
		}
		r.outcomes = r.outcomes[:0]
	}
}

// stepEndedEarly reports whether the next entry plays turns of a step that has already
// ended. With new code, a step may have fewer turns.
func (r *run) stepEndedEarly(edits script) bool {
	if !edits.entryAt(r.position).midStep || r.scene.World.MidStep() {
		return false
	}
	next := edits.at(r.position + 1)
	return next == nil || isPartOfStep(next)
}

// step plays an entry that is no edit.
func (r *run) step() {
	w := r.scene.World
	r.latest = entryResult{}
	r.begin(stepping)
	if r.live {
		r.takeTurns(func(actor.Actor) bool { return r.latest.pause != nil })
	} else {
		r.blame(w.Step())
	}
	r.endEntry()
	if w.MidStep() {
		r.notePart(Breakpoint{r.latest.pause.Actor}, r.latest.pause.Actor)
	}
}

// notePart says that the latest entry played part of a step, up to an actor's turn.
func (r *run) notePart(part Edit, lastActor uint32) {
	o := &r.outcomes[len(r.outcomes)-1]
	o.part, o.lastActor = part, lastActor
}

// redo plays an edit again. If it is refused this time, the edit does nothing.
func (r *run) redo(e entry) {
	r.latest = entryResult{}
	r.begin(editing)
	var refusal error
	if kind := r.subjectKind(e.edit); kind != e.kind && kind != "" {
		refusal = fmt.Errorf("that actor was a %s, and is now a %s", e.kind, kind)
	} else {
		refusal = e.edit.apply(r)
	}
	if w := r.scene.World; w.MidStep() && !e.midStep { // with new code, a step may have more turns
		r.latest.turn = nil
		r.begin(stepping)
		r.blame(w.Step())
	}
	r.endEntry()
	r.outcomes[len(r.outcomes)-1].refusal = refusal
}

// edit plays an edit as the next entry, or refuses it and changes nothing.
func (r *run) edit(e Edit) error {
	before := r.latest
	r.latest = entryResult{}
	r.begin(editing)
	if err := e.apply(r); err != nil {
		r.latest = before
		return err
	}
	r.endEntry()
	return nil
}

func (r *run) endEntry() {
	r.begin(measuring)
	r.sumUp()
}

// sumUp ends an entry that did not crash.
func (r *run) sumUp() {
	hash, digest := r.measure(), uint32(0)
	if w := r.scene.World; r.failure != nil && !w.MidStep() && w.Steps() <= r.failure.Step {
		digest = failure.Digest(w)
	}
	r.conclude(hash)
	r.outcomes[len(r.outcomes)-1].digest = digest
}

// measure adds to the chart, and returns the hash of the world, its series and whether the entry failed.
func (r *run) measure() uint32 {
	var hash uint64
	w := r.scene.World
	w.Observe(func() { hash = w.Fingerprint() })
	if !w.MidStep() {
		series, err := r.chart.Sample(w, r.scene.Measures)
		r.blame(err)
		hash += series
	}
	if r.latest.fault != nil {
		hash++
	}
	return uint32(hash)
}

func (r *run) conclude(hash uint32) {
	r.position++
	w := r.scene.World
	r.outcomes = append(r.outcomes, outcome{position: r.position, step: w.Steps(), midStep: w.MidStep(), hash: hash, lines: r.lines})
	r.lines = nil
}

// crashed ends the entry that a crash cut short, without calling the user's code.
func (r *run) crashed(crash error) {
	r.blame(crash)
	r.conclude(0)
}

// blame makes any error or crash the fault of the entry.
func (r *run) blame(err error) {
	if err == nil || errors.Is(err, actor.ErrStopped) {
		return
	}
	p, stack := r.progress.read(), ""
	if failed, ok := errors.AsType[*actor.ActError](err); ok {
		p.actor, err, stack = frame.MarkOf(failed.Actor), failed.Err, failed.Stack()
	}
	r.latest.fault = newFault(p.culprit(), fmt.Sprint("in step ", r.scene.World.Steps()), err)
	r.latest.fault.Actor, r.latest.fault.Stack = p.actor.Actor, cmp.Or(stack, r.latest.fault.Stack)
}

// find returns the actor that the page knows by an ID.
func (r *run) find(id uint32) (actor.Actor, error) {
	for a := range actor.All[actor.Actor](r.scene.World) {
		if frame.ID(a) == id {
			return a, nil
		}
	}
	return nil, errors.New("that actor is no longer in the world")
}
