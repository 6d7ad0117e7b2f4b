package maze

import (
	"fmt"
	"iter"
	"math"
	"math/bits"

	"github.com/gridworld/gridworld/grid"
)

// Moves says which steps a path may take, and what they cost.
type Moves int

const (
	// Four steps up, down, left and right, each at a cost of 1.
	Four Moves = iota
	// Eight adds diagonals that cost 1 and may squeeze between walls, as a gecko does.
	Eight
	// Octile adds diagonals that cost √2 and need both side cells open.
	Octile
)

// String returns the name of the constant.
func (m Moves) String() string {
	if m < Four || m > Octile {
		return fmt.Sprintf("Moves(%d)", int(m))
	}
	return [...]string{"Four", "Eight", "Octile"}[m]
}

func (m Moves) check() error {
	if m < Four || m > Octile {
		return fmt.Errorf("%v is not Four, Eight or Octile", m)
	}
	return nil
}

// A Path is the cells from a start to a goal, both included.
type Path []grid.Location

// Cost returns the length of the path: its number of steps, with each diagonal
// counting √2 for [Octile] moves.
func (p Path) Cost(moves Moves) float64 {
	straight, diagonal := 0, 0
	for i := 1; i < len(p); i++ {
		if moves == Octile && p[i].Row != p[i-1].Row && p[i].Col != p[i-1].Col {
			diagonal++
		} else {
			straight++
		}
	}
	return float64(straight) + float64(math.Sqrt2*float64(diagonal))
}

// A heading is a point of the compass, counted in eighths of a turn. The odd
// ones are diagonal.
type heading uint8

const (
	north heading = 2 * iota
	east
	south
	west
)

// turn returns the heading some eighths of a turn clockwise.
func (h heading) turn(eighths int) heading { return (h + heading(eighths)) & 7 }

func (h heading) diagonal() bool { return h&1 != 0 }

// step returns the change of row and column that one step makes.
func (h heading) step() (rows, cols int) {
	return compassSteps[h&7].Row, compassSteps[h&7].Col
}

var compassSteps = func() (steps [8]grid.Location) {
	for d := range grid.Compass() {
		steps[d/grid.HalfRight] = grid.Location{}.Adjacent(d)
	}
	return steps
}()

// headings is a set, with bit h for heading h.
type headings uint8

func (h heading) alone() headings { return 1 << (h & 7) }

// first returns the first heading in the set, from north clockwise.
func (set headings) first() heading { return heading(bits.TrailingZeros8(uint8(set))) }

// turn returns the set turned so that north becomes h.
func (set headings) turn(h heading) headings { return headings(bits.RotateLeft8(uint8(set), int(h))) }

// all yields the headings in the set, from north clockwise.
func (set headings) all() iter.Seq[heading] {
	return func(yield func(heading) bool) {
		for rest := set; rest != 0 && yield(rest.first()); rest &= rest - 1 {
		}
	}
}

// allowed returns the headings that the moves can take.
func (m Moves) allowed() headings {
	if m == Four {
		return north.alone() | east.alone() | south.alone() | west.alone()
	}
	return 0xff
}
