package view

import (
	"context"
	"maps"
	"slices"
	"time"
)

// The publisher is the part of the engine that the tabs see.
type publisher struct {
	version uint64        // goes up at every change
	changed chan struct{} // closed at the next

	frame     *frame
	stale     bool // the life has moved on from the frame
	wanted    bool // a tab has asked since the frame was made
	nextFrame time.Time
	followed  map[uint32]time.Time // when each actor was last asked about

	fault   *fault
	warning string
	notice  notice
}

// A notice is a message that shows for a moment.
type notice struct {
	Version uint64 `json:"version"`
	Text    string `json:"text"`
}

// A status is everything that a tab shows.
type status struct {
	Version uint64   `json:"version"`
	Title   string   `json:"title"`
	Running bool     `json:"running"`
	Speed   float64  `json:"speed"`
	End     int      `json:"end"`     // the last position on the timeline
	Settled bool     `json:"settled"` // no command is waiting or under way
	Replay  *[2]int  `json:"replay"`  // the position reached, and the target
	Stuck   *stuckAt `json:"stuck"`
	Fault   *fault   `json:"fault"`
	Warning string   `json:"warning"`
	Notice  notice   `json:"notice"`
	Frame   *frame   `json:"frame"`
}

type stuckAt struct {
	Step    int    `json:"step"`
	Drawing bool   `json:"drawing"`
	Seconds int    `json:"seconds"`
	Stack   string `json:"stack"`
}

func newPublisher() publisher {
	// Starting from the clock keeps a tab left open from mistaking the versions
	// of a restarted program for those that it has seen.
	return publisher{version: uint64(time.Now().UnixMicro()), changed: make(chan struct{}), wanted: true, followed: map[uint32]time.Time{}}
}

func (p *publisher) announce() {
	p.version++
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *publisher) notify(text string) {
	p.announce()
	p.notice = notice{p.version, text}
}

// await returns the status once its version is not the one given, or after a
// wait that is short enough to show progress.
func (e *engine) await(ctx context.Context, version uint64, follow uint32) status {
	const mostFollowed = 32
	e.mu.Lock()
	defer e.mu.Unlock()
	maps.DeleteFunc(e.followed, func(_ uint32, asked time.Time) bool { return time.Since(asked) > 3*time.Second })
	if _, known := e.followed[follow]; follow != 0 && (known || len(e.followed) < mostFollowed) {
		e.followed[follow] = time.Now()
		if e.frame != nil {
			_, inFrame := e.frame.Followed[follow]
			e.stale = e.stale || !inFrame
		}
	}
	e.wanted = true
	e.pump()
	if version == e.version {
		changed, wait := e.changed, time.Second
		if e.job != nil && e.job.seeking {
			wait = 100 * time.Millisecond
		}
		e.mu.Unlock()
		select {
		case <-changed:
		case <-time.After(wait):
		case <-ctx.Done():
		}
		e.mu.Lock()
	}
	return e.status()
}

func (e *engine) status() status {
	s := status{
		Version: e.version, Title: e.settings.title, Running: e.running, Speed: e.speed, End: len(e.timeline) - 1,
		Settled: e.job == nil && len(e.queue) == 0 && !e.stale,
		Fault:   e.fault, Warning: e.warning, Notice: e.notice, Frame: e.frame,
	}
	switch j := e.job; {
	case j.stuck():
		s.Stuck = &stuckAt{Step: int(j.step.Load()) + 1, Drawing: j.drawing, Seconds: int(j.silence().Seconds())}
		if g := j.goroutine.Load(); g != nil {
			s.Stuck.Stack = g.Stack()
		}
	case j != nil && j.seeking && !j.unwanted && time.Since(j.epoch) > 150*time.Millisecond:
		s.Replay = &[2]int{int(j.position.Load()), j.target}
	}
	return s
}

// makeFrame publishes the life. During a run, frames get at most a tenth of the
// time, and come no faster than a screen can show them.
func (e *engine) makeFrame() {
	l, followed, j := e.life, slices.Collect(maps.Keys(e.followed)), &job{drawing: true}
	e.stale = false
	var f *frame
	e.start(j, func() { f = l.frame(followed) }, func(crash *fault) {
		e.announce()
		if crash != nil {
			e.fault, e.running = crash, false
			return
		}
		f.Version = e.version
		e.frame, e.wanted = f, false
		e.nextFrame = time.Now().Add(max(12*time.Millisecond, 9*time.Since(j.epoch)))
	})
}
