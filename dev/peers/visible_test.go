package peers

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/rl"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

// BenchmarkVisible looks from the same cells with each engine in turn, and
// reports the medians over rounds.
func BenchmarkVisible(b *testing.B) {
	for _, name := range []string{"brc202d", "random512-10-0", "32room_000"} {
		for _, radius := range []int{8, 30} {
			b.Run(fmt.Sprint(name, "/", radius), func(b *testing.B) {
				l := newLookout(b, name, radius)
				var ours, theirs []float64
				for b.Loop() {
					ours, theirs = append(ours, l.time(l.ours)), append(theirs, l.time(l.theirs))
				}
				our, their := testkit.Median(ours), testkit.Median(theirs)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(our, "µs/look")
				b.ReportMetric(their, "gruid-µs/look")
				b.ReportMetric(their/our, "×faster")
			})
		}
	}
}

// TestEqualViews keeps the race fair: both engines must see the same cells.
func TestEqualViews(t *testing.T) {
	for _, name := range []string{"brc202d", "random512-10-0"} {
		l := newLookout(t, name, 12)
		for _, eye := range l.eyes {
			ours := slices.SortedFunc(slices.Values(l.ours(eye)), grid.Location.Compare)
			theirs := slices.SortedFunc(slices.Values(l.theirs(eye)), grid.Location.Compare)
			testkit.Equal(t, fmt.Sprint(name, " from ", eye), ours, theirs)
		}
	}
}

type lookout struct {
	bounds grid.Bounds
	walls  []bool
	radius int
	eyes   []grid.Location
	fov    *rl.FOV
	seen   []grid.Location
}

func newLookout(t testing.TB, name string, radius int) *lookout {
	m := testkit.Must(maze.Load(filepath.Join(testkit.Shared(t, "maps"), name+".map")))
	l := &lookout{bounds: m.Bounds(), radius: radius, fov: rl.NewFOV(gruid.NewRange(0, 0, 2*radius+1, 2*radius+1))}
	var open []grid.Location
	for loc := range l.bounds.Locations() {
		if l.walls = append(l.walls, !m.IsOpen(loc)); m.IsOpen(loc) {
			open = append(open, loc)
		}
	}
	for random := rand.New(rand.NewPCG(1, 1)); len(l.eyes) < 200; {
		l.eyes = append(l.eyes, open[random.IntN(len(open))])
	}
	return l
}

func (l *lookout) ours(eye grid.Location) []grid.Location {
	l.seen = l.seen[:0]
	for loc := range l.bounds.Visible(eye, l.radius, func(loc grid.Location) bool { return l.walls[loc.Row*l.bounds.Cols()+loc.Col] }) {
		l.seen = append(l.seen, loc)
	}
	return l.seen
}

// theirs is gruid's symmetric shadowcasting at its quickest, on a range no larger
// than the view. It sees a square, which is then cut to the disc.
func (l *lookout) theirs(eye grid.Location) []grid.Location {
	r, from := l.radius, gruid.Point{X: eye.Col, Y: eye.Row}
	l.fov.SetRange(gruid.NewRange(-r, -r, r+1, r+1).Add(from).Intersect(gruid.NewRange(0, 0, l.bounds.Cols(), l.bounds.Rows())))
	l.seen = l.seen[:0]
	for _, p := range l.fov.SSCVisionMap(from, r, func(p gruid.Point) bool { return !l.walls[p.Y*l.bounds.Cols()+p.X] }, true) {
		if d := p.Sub(from); p != from && d.X*d.X+d.Y*d.Y <= r*r {
			l.seen = append(l.seen, grid.At(p.Y, p.X))
		}
	}
	return l.seen
}

// time returns the mean microseconds of a look.
func (l *lookout) time(look func(grid.Location) []grid.Location) float64 {
	start := time.Now()
	for _, eye := range l.eyes {
		look(eye)
	}
	return time.Since(start).Seconds() * 1e6 / float64(len(l.eyes))
}
