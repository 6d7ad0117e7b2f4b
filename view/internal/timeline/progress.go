package timeline

import (
	"fmt"
	"sync"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/view/internal/frame"
)

// An activity is a reason to call the user's code. Its text is who is to blame
// if that goes wrong outside any actor's turn.
type activity string

const (
	settingUp activity = "The set-up"
	stepping  activity = "A hook"
	editing   activity = "Your change"
	hooking   activity = "The scene's hook"
	measuring activity = "A measure"
	drawing   activity = "Drawing"
	saving    activity = "Saving"
)

// progress is how far a run has got.
type progress struct {
	position int // of the last entry played
	step     int // the last that has ended
	doing    activity
	actor    frame.Mark // whose turn it is, and where that began; or zero
}

func (p progress) culprit() string {
	if p.actor.Actor == 0 {
		return string(p.doing)
	}
	return fmt.Sprintf("%s at %v", p.actor.Kind, grid.At(p.actor.Row, p.actor.Col))
}

// A gauge is the one part of a run that can be read while a job has it.
type gauge struct {
	mu       sync.Mutex
	progress progress
}

func (g *gauge) read() progress {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.progress
}

func (g *gauge) set(p progress) {
	g.mu.Lock()
	g.progress = p
	g.mu.Unlock()
}

func (g *gauge) beginTurn(a actor.Actor, step int) {
	mark := frame.MarkOf(a)
	g.mu.Lock()
	g.progress.actor, g.progress.step = mark, step
	g.mu.Unlock()
}

func (g *gauge) endTurn() {
	g.mu.Lock()
	g.progress.actor.Actor = 0
	g.mu.Unlock()
}
