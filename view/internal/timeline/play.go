package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/gridworld/gridworld/internal/guard"
	"github.com/gridworld/gridworld/view/internal/frame"
)

var errFull = errors.New("the timeline is full, at ten million entries; press Reset to start again")

// advance plays up to so many entries from the goal, and moves the goal with them.
func (t *Timeline) advance(entries int) {
	from := t.goal.position
	var err error
	if from == maxEntries {
		err = errFull
	} else if t.goal.edits.at(from+1) == nil {
		err = t.run.checkNotStopped()
	}
	if err != nil {
		t.pause()
		t.refuse(err)
		return
	}
	t.play(min(from+entries, maxEntries), func() {
		t.pace.took(t.run.position - from)
		t.settle()
	})
}

// play takes the run one slice of the way to a position.
func (t *Timeline) play(target int, then func()) {
	edits, work := t.run.edits, t.run.work
	if _, kept := t.run.scene.World.Kept(); kept {
		target = min(target, t.run.checkpoints.nextStop(t.run.position))
	}
	t.start(stepping, func(r *run) error {
		r.play(edits, target)
		return nil
	}, func(crash error) {
		if crash != nil {
			t.run.crashed(crash)
		}
		t.keepCheck.played += t.run.work - work
		t.absorb()
		then()
	})
}

// change makes an edit at the goal.
func (t *Timeline) change(e Edit) {
	if t.goal.position == maxEntries {
		t.refuse(errFull)
		return
	}
	made := entry{position: t.goal.position + 1, edit: e}
	t.start(editing, func(r *run) error {
		made.kind = r.subjectKind(e)
		if t.config.Game == nil || !isMove(e) {
			return r.edit(e)
		}
		before := r.picture()
		err := r.edit(e)
		made.unseen = err == nil && r.latest.fault == nil && before.LooksLike(r.picture())
		return err
	}, func(err error) {
		if isCrash(err) {
			t.run.crashed(err)
		} else if err != nil {
			t.refuse(err)
			return
		}
		if turn := t.run.latest.turn; turn != nil {
			t.run.notePart(e, turn.Actor)
		} else {
			made.step, made.midStep = t.run.scene.World.Steps(), t.run.scene.World.MidStep()
			t.insert(made)
		}
		t.absorb()
		t.settle()
	})
}

// picture returns a frame of the world alone, or nil if drawing it crashes.
func (r *run) picture() (f *frame.Frame) {
	guard.Run(func() error {
		f = frame.Take(r.scene, r.setting, &r.chart, nil, nil, frame.Choice{})
		return nil
	})
	return f
}

// insert puts an edit that the run has played into its history. In the past, that
// branches to a history without the old future.
func (t *Timeline) insert(e entry) {
	h := t.run.history
	before := historyPos{h, e.position - 1}
	if future := before.end() - before.position; future > 0 {
		h = before.branch(h.upTo(before.position), "the change that dropped the future")
		if future > 1 && !isMove(e.edit) { // in a game, that is an ordinary undo
			t.notify(Notice{Text: fmt.Sprintf("That dropped the %d later entries of the timeline.", future), undoes: h})
		}
	}
	h.edits = append(h.edits.upTo(before.position), e)
	t.run.history, t.goal.history = h, h
}

// absorb tells the history how the run's latest entries turned out. Where one
// has been played before, it should have turned out the same.
func (t *Timeline) absorb() {
	r := t.run
	r.firstStep = r.setting.FirstStep
	for _, o := range r.outcomes {
		if o.part != nil {
			t.split(o)
		}
		if o.position < len(r.hashes) && o.hash != r.hashes[o.position] {
			if r.restored { // only a replay from the start can tell whose fault it is
				t.distrust(fmt.Errorf("at step %d, the restored run differs from the original run", o.step))
				break
			}
			t.diverge(o.position, fmt.Sprintf("The replay differs from the first run, starting at step %d.", o.stepPlayed()))
		}
		if o.position == len(r.hashes) {
			r.hashes = append(r.hashes, o.hash)
			if t.reload != nil && t.reload.history == r.history {
				t.reload.compare(o)
			}
		}
		if o.digest != 0 {
			t.compareWithTest(o)
		}
		r.log.add(o.position, o.lines)
	}
	r.outcomes, t.stale = r.outcomes[:0], true
}

// diverge forgets how the entries from a position on turned out, and drops those
// past the goal, since the run is not going to repeat them.
func (t *Timeline) diverge(position int, finding string) {
	t.diverged = cmp.Or(t.diverged, t.run.history)
	h := t.run.upTo(max(t.goal.position, t.run.position))
	h.hashes, h.checkpoints, h.log = h.hashes[:position:position], h.checkpoints.upTo(position-1), h.log.upTo(position-1)
	h.warning = Warning{t.announce(), finding + " The old future has been dropped. " +
		"Something uses the clock, a map's order, a global variable, or randomness that is not from w.Rand()."}
	if t.keepCheck.broken != "" {
		t.advice = "" // which blamed Keep
	}
	t.run.history, t.goal.history = h, h
}

// settle makes the run's position the goal, and ends Running at a fault, a stop or a breakpoint.
func (t *Timeline) settle() {
	t.goal, t.fault, t.breakpoint = t.run.historyPos, t.run.latest.fault, t.run.latest.pause
	halted := t.fault != nil || t.breakpoint != nil
	if halted {
		t.dropPlays()
	}
	if t.state == Running && (halted || t.run.checkNotStopped() != nil) {
		t.state = Idle
	}
}

// A pace spreads steps over time.
type pace struct {
	speed float64   // steps a second, or 0 for as fast as possible
	next  time.Time // when a step is due
}

func (p *pace) restart() { p.next = time.Now() }

// wait returns how long it is until a step is due.
func (p *pace) wait() time.Duration { return time.Until(p.next) }

// due returns how many steps are owed.
func (p *pace) due() int {
	switch {
	case p.speed == 0:
		return maxEntries
	case p.wait() > 0:
		return 0
	}
	return 1 + int(-p.wait().Seconds()*p.speed)
}

// took notes some steps. A run that has fallen behind does not make up much.
func (p *pace) took(steps int) {
	if p.speed > 0 {
		p.next = p.next.Add(time.Duration(float64(steps) / p.speed * float64(time.Second)))
	}
	if earliest := time.Now().Add(-50 * time.Millisecond); p.next.Before(earliest) {
		p.next = earliest
	}
}
