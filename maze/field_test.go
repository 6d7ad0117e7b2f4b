package maze_test

import (
	"errors"
	"math"
	"testing"

	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/maze"
)

func TestDistancesAgreeWithBruteForce(t *testing.T) {
	for seed := range 1500 {
		l := randomLand(seed, 1+seed/3%4)
		bills := l.bills()
		field := Must(maze.Distances(l.prices.Bounds(), l.goals, l.moves, l.prices.At))
		for loc := range l.prices.Bounds().Locations() {
			want, reachable := bills[loc]
			if got, ok := field.At(loc); ok != reachable || ok && math.Abs(got-want.total()) > 1e-15*got || !ok && !math.IsInf(got, 1) {
				t.Fatalf("seed %d: At%v is %v, %v; want %v, %v", seed, loc, got, ok, want.total(), reachable)
			}
			first, moves := loc, false
			for to, fare := range l.steps(loc) {
				if rest, leads := bills[to]; leads && fare.plus(rest) == want {
					first, moves = to, true
					break
				}
			}
			if got, ok := field.Next(loc); got != first || ok != moves {
				t.Fatalf("seed %d: Next%v is %v, %v; want %v, %v", seed, loc, got, ok, first, moves)
			}
		}
	}
}

func TestAFieldBeyondItsEdges(t *testing.T) {
	bounds, beyond := Must(grid.NewBounds(3, 5)), grid.At(-3, 8)
	for _, field := range []*maze.Field{Must(maze.Distances(bounds, []grid.Location{{}}, maze.Four, level)), {}} {
		far, reachable := field.At(beyond)
		next, moves := field.Next(beyond)
		Equal(t, "outside", []any{far, reachable, next, moves}, []any{math.Inf(1), false, beyond, false})
	}
	field := Must(maze.Distances(bounds.Wrapped(), []grid.Location{grid.At(3, -5)}, maze.Four, level))
	far, reachable := field.At(beyond)
	next, moves := field.Next(beyond)
	Equal(t, "wrapped", []any{far, reachable, next, moves}, []any{2.0, true, grid.At(0, 4), true})
}

func TestDistancesRefusesBadInput(t *testing.T) {
	bounds := Must(grid.NewBounds(2, 3))
	for want, goals := range map[string][]grid.Location{"there are no goals": nil, "(0, -1) is outside the 2×3": {{}, grid.At(0, -1)}} {
		_, err := maze.Distances(bounds, goals, maze.Four, level)
		Fails(t, err, want)
		Equal(t, "ErrBadGoal", errors.Is(err, maze.ErrBadGoal), true)
	}
	_, err := maze.Distances(bounds, []grid.Location{{}}, 3, level)
	Fails(t, err, "Moves(3) is not Four, Eight or Octile")
}
