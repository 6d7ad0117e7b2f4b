package town_test

import (
	"testing"

	"github.com/gridworld/gridworld/examples/schelling/town"
	"github.com/gridworld/gridworld/internal/testkit"
)

func BenchmarkSchellingSmall(b *testing.B) { race(b, "schelling-small", town.Small) }
func BenchmarkSchellingLarge(b *testing.B) { race(b, "schelling-large", town.Large) }

func race(b *testing.B, model string, plan town.Plan) {
	testkit.Race(b, model, func(seed uint64) error {
		return testkit.Must(plan.Setup(seed)).Run(b.Context(), town.Steps)
	})
}
