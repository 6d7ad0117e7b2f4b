package view

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// mostMoments limits the timeline, whose every entry stays in memory.
const mostMoments = 10_000_000

// before returns where Step back goes. It undoes a step, an edit or a whole drag.
func (e *engine) before(position int) int {
	t := e.timeline
	position = min(position, len(t)-1)
	for position > 1 && sameStroke(t[position-1], t[position]) {
		position--
	}
	return max(0, position-1)
}

// after returns where Step goes: to the next moment, or the end of its drag.
func (e *engine) after(position int) int {
	for position++; position+1 < len(e.timeline) && sameStroke(e.timeline[position], e.timeline[position+1]); position++ {
	}
	return position
}

func (e *engine) seek(position int) {
	switch {
	case e.life == nil || position < e.life.position():
		e.rebuild(e.seed, e.timeline, position)
	case position > e.life.position():
		e.advance(&job{target: position, seeking: true})
	}
}

// rebuild starts a new life and replays a script up to a position. Until that
// is done the old life stays, in case the user cancels.
func (e *engine) rebuild(seed uint64, script []moment, position int) {
	j := &job{target: position, seeking: true, fresh: true}
	j.step.Store(-1)                     // a hang before the first report is in step 0, the set-up
	j.beat.Store(int64(2 * e.setupTime)) // which is not late until it is slower than before
	var l *life
	var err error
	e.start(j, func() {
		if l, err = e.newLife(seed); err == nil {
			l.follow(script)
			j.play(l, script)
		}
	}, func(crash *fault) {
		if j.unwanted {
			return
		}
		if crash != nil {
			err = fmt.Errorf("the set-up panicked: %s\n%s", crash.Detail, crash.Stack)
		}
		if e.timeline == nil {
			e.setupTime = time.Since(j.epoch)
			e.started <- err
		}
		if err != nil {
			e.fault = cmp.Or(crash, &fault{Title: "The set-up failed", Detail: err.Error()})
			e.announce()
			return
		}
		if script == nil {
			e.timeline, e.warning = nil, ""
		}
		e.life, e.seed = l, seed
		e.settle(nil)
	})
}

// advance takes the present life forward.
func (e *engine) advance(j *job) {
	if e.life.position() >= mostMoments {
		e.running = false
		e.notify("The timeline is full, at ten million steps. Press Reset to start again.")
		return
	}
	l, script := e.life, e.timeline
	e.start(j, func() { j.play(l, script) }, e.settle)
}

// turn is how long a run keeps the world before frames and edits get theirs.
const turn = 15 * time.Millisecond

// play follows a script to the job's target. A replay goes on through the
// faults of the past, but anything else stops at one.
func (j *job) play(l *life, script []moment) {
	for j.report(l); l.position() < min(j.target, mostMoments); {
		l.follow(script)
		j.report(l)
		if j.stop.Load() || !j.seeking && l.fault != nil || j.running && time.Since(j.epoch) > turn {
			return
		}
	}
}

// edit makes an edit, which ends any future that the timeline had.
func (e *engine) edit(change *edit) {
	l := e.life
	var err error
	e.start(new(job), func() {
		if err = l.apply(change); err == nil {
			l.record(change)
		}
	}, func(crash *fault) {
		switch {
		case err == nil:
			e.timeline = l.past
			e.settle(crash)
		case !errors.Is(err, errNoChange):
			e.notify(err.Error())
		}
	})
}

// settle takes in what a job did to the life.
func (e *engine) settle(crash *fault) {
	l := e.life
	if l.divergence != nil {
		e.warning = fmt.Sprintf("The replay differs from the first run, starting at step %d. "+
			"Something uses the clock, a map's order, a global variable, or chance that is not from w.Rand().", l.divergence.step)
		e.timeline, l.divergence = nil, nil
	}
	if len(l.past) > len(e.timeline) {
		e.timeline = l.past
	}
	if e.fault = cmp.Or(crash, l.fault); e.fault != nil {
		e.running = false
	}
	e.stale = true
}
