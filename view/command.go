package view

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridworld/gridworld/board"
)

// A command is a request from the page.
type command struct {
	Do       string  `json:"do"`
	Position int     `json:"position"`
	Speed    float64 `json:"speed"`
	Seed     *uint64 `json:"seed,string"`
	Edit     *edit   `json:"edit"`

	download chan<- download
}

type download struct {
	text []byte
	err  error
}

// travels reports whether a command can do without the present life.
func (c command) travels() bool { return c.Do == "seek" || c.Do == "back" || c.Do == "reset" }

var errBusy = errors.New("the world is busy")

const (
	mostQueued = 500
	lostWorld  = "The world was lost when its code hung. Press Reset."
)

// submit carries out a command that needs no life at once, and queues any other.
func (e *engine) submit(c command) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case c.Do == "run" && e.life == nil && e.job == nil:
		e.notify(lostWorld)
	case c.Do == "run":
		e.running, e.nextStep, e.fault = true, time.Now(), nil
	case c.Do == "pause":
		e.pause()
	case c.Do == "speed" && (c.Speed == 0 || c.Speed >= 0.1 && c.Speed <= 1e5):
		e.speed, e.nextStep = c.Speed, time.Now()
	case c.Do == "cancel":
		e.queue = slices.DeleteFunc(e.queue, command.travels)
		e.giveUpSeeking()
	case len(e.queue) >= mostQueued && !(c.travels() && e.job.stuck()):
		return errBusy
	case c.Do == "step" || c.travels():
		e.pause()
		e.enqueueTravel(c)
	case c.Do == "edit" && c.Edit != nil:
		if err := c.Edit.check(); err != nil {
			return err
		}
		fallthrough
	case c.download != nil:
		e.queue = append(e.queue, c)
	default:
		return fmt.Errorf("cannot understand the command %q", c.Do)
	}
	e.announce()
	e.pump()
	return nil
}

// enqueueTravel queues a move in time, folding it into a seek that is still
// waiting, so that a drag along the timeline replays only where it ends.
func (e *engine) enqueueTravel(c command) {
	last := len(e.queue) - 1
	switch waiting := last >= 0 && e.queue[last].Do == "seek"; {
	case waiting && c.Do == "seek":
		e.queue[last] = c
	case waiting && c.Do == "back":
		e.queue[last].Position = e.before(e.queue[last].Position)
	default:
		e.queue = append(e.queue, c)
	}
}

func (e *engine) pause() {
	if e.running && e.job != nil && !e.job.seeking {
		e.job.stop.Store(true)
	}
	e.running = false
}

// giveUpSeeking ends a replay: back where it began if possible, or else where
// it is. Waiting for it to stop keeps two calls of the set-up from overlapping.
func (e *engine) giveUpSeeking() {
	if j := e.job; j != nil && j.seeking {
		j.stop.Store(true)
		if j.unwanted = j.fresh && e.life != nil; j.unwanted && j.stuck() {
			e.abandon()
		}
	}
}

// interruptForTravel spares a journey in time from waiting for an earlier one,
// or for a job that may never end.
func (e *engine) interruptForTravel() {
	next, j := slices.IndexFunc(e.queue, command.travels), e.job
	if j == nil || next < 0 {
		return
	}
	c, reached := &e.queue[next], int(j.position.Load())
	// A replay is on known ground, so Back counts from where it was going.
	if c.Do == "back" && j.seeking && !j.unwanted && j.target > 0 && j.target < len(e.timeline) && (next == 0 || j.stuck()) {
		*c = command{Do: "seek", Position: e.before(j.target)}
	}
	switch {
	case j.stuck():
		e.abandon()
		if e.queue = e.queue[next:]; c.Do == "back" && !j.unwanted {
			// Go to just before the moment that never ended, or cannot be drawn.
			if e.queue = e.queue[1:]; j.drawing {
				reached = e.before(reached)
			}
			e.rebuild(e.seed, e.timeline, reached)
		}
	case next == 0 && j.seeking && j.target > 0:
		e.giveUpSeeking()
	}
}

func (e *engine) execute(c command) {
	switch {
	case c.Do == "reset":
		e.rebuild(*cmp.Or(c.Seed, &e.seed), nil, 0)
	case c.Do == "seek":
		e.seek(max(0, min(c.Position, len(e.timeline)-1)))
	case e.life == nil:
		e.notify(lostWorld)
	case c.Do == "back":
		e.seek(e.before(e.life.position()))
	case c.Do == "step":
		e.advance(&job{target: e.after(e.life.position())})
	case c.download != nil:
		e.writeBoard(c.download)
	default:
		e.edit(c.Edit)
	}
}

// boardFile returns the present world as a board file.
func (e *engine) boardFile(ctx context.Context) ([]byte, error) {
	result := make(chan download, 1)
	if err := e.submit(command{download: result}); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	select {
	case d := <-result:
		return d.text, d.err
	case <-ctx.Done():
		return nil, errBusy
	}
}

func (e *engine) writeBoard(result chan<- download) {
	var text bytes.Buffer
	w, err := e.life.scene.World, errors.New("the program panicked while the board was being written")
	e.start(new(job), func() { err = board.Write(&text, w, e.settings.kinds...) }, func(*fault) { result <- download{text.Bytes(), err} })
}
