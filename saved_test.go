package gridworld_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/stack"
	"github.com/gridworld/gridworld/study"
)

// A museum holds one of each library type that a model can save, but for those
// of maze, which has a sample of its own. The sample names these types and
// fields, so they must not change.
type museum struct {
	heat      *grid.Grid[float64]
	bounds    grid.Bounds
	order     actor.Order
	visits    stack.Slice[grid.Location]
	turns     stack.Linked[grid.Direction]
	recording *study.Recording
	favorites map[actor.Actor]int
	clock     time.Time
}

// A curator acts last, and changes every exhibit.
type curator struct {
	actor.Critter
	museum *museum
}

func (*curator) Phase() int { return 1 }

func (c *curator) Act(w *actor.World) error {
	m := c.museum
	loc, _ := w.RandomEmpty()
	favorite, _ := actor.Pick(w, actor.All[actor.Actor](w))
	c.SetTag(uint8(w.Steps()))
	m.visits.Push(loc)
	m.turns.Push(w.RandomDirection())
	m.favorites[favorite]++
	m.heat.Set(loc, 1)
	m.bounds, m.order, m.clock = w.Bounds().Wrapped(), w.Order(), m.clock.Add(time.Hour)
	return grid.Diffuse(m.heat, 0.5)
}

// newMuseum is crowded, and walls its geckos apart, so that they leave beans.
func newMuseum(t *testing.T) (*actor.World, *museum) {
	w := Must(Must(board.Parse(`
		Order Shuffled
		G.#.######
		###G#B*.##
		#######*##
		.C########`)).Setup(7))
	m := &museum{heat: grid.Over[float64](w.Bounds()), favorites: map[actor.Actor]int{}, recording: study.Record(w)}
	OK(t, w.Replace(&curator{museum: m}, grid.At(3, 9)), w.Replace(gecko.New(gecko.WithPatience(9)), grid.At(1, 3)))
	w.Keep(m)
	return w, m
}

func describe(w *actor.World, m *museum) string {
	var text bytes.Buffer
	for a := range actor.All[actor.Actor](w) {
		fmt.Fprintln(&text, a, actor.ID(a), actor.Tag(a), a.Color(), m.favorites[a])
	}
	m.recording.WriteCSV(&text)
	fmt.Fprintln(&text, w.Fingerprint(), w.Census(), m.heat.Cells(), m.bounds, m.order, m.visits, m.turns, len(m.favorites), m.clock)
	return text.String()
}

// Another process saved the sample, on amd64, at step 5.
func TestTheSavedSampleGoesOnAsAnUnbrokenRun(t *testing.T) {
	unbroken, want := newMuseum(t)
	OK(t, unbroken.Run(t.Context(), 5))
	w, got := newMuseum(t)
	OK(t, w.Restore(bytes.NewReader(Must(os.ReadFile("testdata/formats/state-v1/museum.state")))))
	Says(t, describe(w, got), "Rock at", "Flower at", "Bug at", "Critter at", "PsychicGecko at", "PsychicBean at")
	for range 20 {
		Equal(t, "the museum", describe(w, got), describe(unbroken, want))
		OK(t, w.Step(), unbroken.Step())
	}
}
