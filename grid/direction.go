package grid

import (
	"iter"

	"github.com/gridworld/gridworld/internal/axis"
)

// A Direction is a bearing or a turn, in degrees clockwise from north.
// Directions add: East + Right is South. A sum may fall outside 0 to 359, so
// call [Direction.Normalize] before comparing it.
type Direction int

// The points of the compass.
const (
	North Direction = 45 * iota
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
)

// Turns, to add to a direction.
const (
	Left      Direction = -90
	HalfLeft  Direction = -45
	HalfRight Direction = 45
	Right     Direction = 90
	Back      Direction = 180
)

// Compass yields the eight points of the compass, north first, then clockwise.
func Compass() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for d := North; d <= NorthWest && yield(d); d += HalfRight {
		}
	}
}

// Normalize returns the same direction in the range 0 to 359.
func (d Direction) Normalize() Direction {
	return Direction(axis.Wrap(int(d), 360))
}

// AngleTo returns the angle between two directions, from 0 to 180 degrees.
func (d Direction) AngleTo(other Direction) int {
	return abs(axis.Offset(int(d), int(other), 360))
}

func abs(x int) int { return max(x, -x) }
