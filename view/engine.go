package view

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridworld/gridworld/internal/stacks"
)

// The engine keeps the timeline and decides what happens next. It never runs
// the user's code itself. That is done by one job at a time, each in its own
// goroutine with the lock released, so the engine answers even if a job hangs.
type engine struct {
	setup    func(seed uint64) (Scene, error)
	settings settings
	started  chan error // the outcome of the first set-up

	mu        sync.Mutex
	life      *life // belongs to the job while there is one; nil if lost to a hang
	seed      uint64
	setupTime time.Duration // of the first set-up
	timeline  []moment      // only ever appended to, so a job can read it
	job       *job
	queue     []command
	alarm     *time.Timer
	closed    bool

	running  bool
	speed    float64 // steps a second, or 0 for as fast as possible
	nextStep time.Time

	publisher
}

// A job is some work on a life.
type job struct {
	seeking bool // it is going to target, and shows its progress
	fresh   bool // it has a life of its own
	running bool // it is part of a run, and ends early to let others in
	drawing bool // it is making a frame
	target  int

	unwanted bool // its life is to be thrown away; guarded by the engine's lock

	stop      atomic.Bool  // asks it to end after the present moment
	position  atomic.Int64 // of its life
	step      atomic.Int64 // likewise
	beat      atomic.Int64 // when it last made progress, since epoch
	epoch     time.Time
	goroutine atomic.Pointer[stacks.Goroutine]
}

// patience is how long a job may go without progress before the page is told.
const patience = 2 * time.Second

func (j *job) silence() time.Duration { return time.Since(j.epoch) - time.Duration(j.beat.Load()) }

func (j *job) stuck() bool { return j != nil && j.silence() > patience }

func newEngine(setup func(uint64) (Scene, error), s settings) *engine {
	e := &engine{setup: setup, settings: s, started: make(chan error, 1), seed: s.seed, speed: 5, publisher: newPublisher()}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.alarm = time.AfterFunc(time.Hour, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.pump()
	})
	e.rebuild(e.seed, nil, 0)
	return e
}

func (e *engine) close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	e.alarm.Stop()
	e.abandon()
}

// pump starts whatever should happen next. Like every method below that takes
// no lock, it is called with the lock held.
func (e *engine) pump() {
	if e.closed {
		return
	}
	e.interruptForTravel()
	for e.job == nil && len(e.queue) > 0 {
		c := e.queue[0]
		e.queue = e.queue[1:]
		e.execute(c)
	}
	if e.job != nil || e.life == nil {
		return
	}
	now, wake := time.Now(), time.Hour
	if e.stale && e.wanted {
		if wake = e.nextFrame.Sub(now); wake <= 0 || !e.running {
			e.makeFrame()
			return
		}
	}
	if e.running {
		if due := e.stepsDue(now); due > 0 {
			e.advance(&job{target: e.life.position() + due, running: true})
			return
		}
		wake = min(wake, e.nextStep.Sub(now))
	}
	e.alarm.Reset(wake)
}

// stepsDue returns how many steps a run owes. It does not catch up on much.
func (e *engine) stepsDue(now time.Time) (due int) {
	if e.speed == 0 {
		return mostMoments
	}
	if earliest := now.Add(-50 * time.Millisecond); e.nextStep.Before(earliest) {
		e.nextStep = earliest
	}
	for ; !e.nextStep.After(now); due++ {
		e.nextStep = e.nextStep.Add(time.Duration(float64(time.Second) / e.speed))
	}
	return due
}

// start runs work as the job. Unless the job has been abandoned by then, finish
// is called with the lock held, and with the fault if work panicked.
func (e *engine) start(j *job, work func(), finish func(*fault)) {
	e.job, j.epoch = j, time.Now()
	if e.life != nil && !j.fresh {
		j.report(e.life)
	}
	go func() {
		crash := &fault{Title: "The program's code ended its goroutine"}
		defer func() {
			if value := recover(); value != nil {
				crash = &fault{Title: "The program panicked", Detail: fmt.Sprint(value), Stack: stacks.OfPanic()}
			}
			e.mu.Lock()
			defer e.mu.Unlock()
			if e.job == j {
				e.job = nil
				finish(crash)
				e.pump()
			}
		}()
		j.goroutine.Store(new(stacks.Current()))
		work()
		crash = nil
	}()
}

// report publishes the progress of a job's life.
func (j *job) report(l *life) {
	j.position.Store(int64(l.position()))
	j.step.Store(int64(l.scene.World.Steps()))
	j.beat.Store(int64(time.Since(j.epoch)))
}

// abandon gives up on the job, and on the life if the job has it.
func (e *engine) abandon() {
	if j := e.job; j != nil {
		j.stop.Store(true)
		if e.job = nil; !j.fresh {
			e.life = nil
		}
	}
}
