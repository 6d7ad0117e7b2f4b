package batch

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/series"
	"github.com/gridworld/gridworld/internal/splitmix"
)

// A SeedWatch finds a set-up that ignores its seed: one whose worlds draw on
// chance, and yet end alike for every seed. So a model without chance passes,
// and so does one that derives a seed or has a generator of its own.
type SeedWatch struct {
	cleared atomic.Bool // seeds are known to matter

	mu      sync.Mutex
	first   map[int]ending // for each value of the parameters
	ignored error
}

type ending struct{ seed, hash uint64 }

// See notes a finished run. Runs of one group have the same parameters.
func (s *SeedWatch) See(group int, seed uint64, w *actor.World, measured *series.Table) {
	if s.cleared.Load() {
		return
	}
	hash := w.Fingerprint() + splitmix.Mix(w.Seed())
	for _, c := range measured.Columns {
		var values uint64
		for _, x := range c.Values {
			values = splitmix.Mix(values + math.Float64bits(x) + 1)
		}
		hash += values // in any order of series
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	switch first, seen := s.first[group]; {
	case !seen:
		if s.first == nil {
			s.first = map[int]ending{}
		}
		s.first[group] = ending{seed, hash}
	case first.seed == seed:
	case first.hash != hash:
		s.cleared.Store(true)
	case s.ignored == nil && hasDrawn(w):
		s.ignored = fmt.Errorf("the set-up ignores its seed: every run's world has seed %d, so the repeats are all the same; pass the seed to actor.WithSeed", w.Seed())
	}
}

// hasDrawn reports whether w has drawn on its chance, at the cost of one draw.
func hasDrawn(w *actor.World) bool {
	fresh := splitmix.New(w.Seed())
	return w.Rand().Uint64() != fresh.Uint64()
}

// Err returns the verdict on the runs seen.
func (s *SeedWatch) Err() error {
	if s.cleared.Load() {
		return nil
	}
	return s.ignored
}
