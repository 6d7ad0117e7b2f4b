package gridtest_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/gridtest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// stopsAt walks east, and stops the world at a column.
func stopsAt(col int) board.Kind {
	return student(func(s *Student, w *actor.World) error {
		if s.Location().Col+1 == col {
			w.Stop("it is home")
		}
		return w.Move(s, s.Location().Adjacent(grid.East))
	})
}

func TestAStoppedWorldEndsTheRun(t *testing.T) {
	gridtest.New(t, "S....", stopsAt(2)).Expect(100, "..S..")
	Says(t, failure(t, func(t testing.TB) { gridtest.New(t, "S....", stopsAt(2)).Expect(4, "....S") }),
		"after step 2, at which the world stopped (it is home), the world is not as expected")
	gridtest.Repeatable(t, Must(board.Parse("S....", stopsAt(2))).Setup, 100)

	t.Chdir(t.TempDir())
	golden := func(col int) string {
		return failure(t, func(t testing.TB) { gridtest.New(t, "S....", stopsAt(col)).Golden(4) })
	}
	t.Setenv("GRIDTEST_UPDATE", "1")
	Equal(t, "updating", golden(2), "")
	t.Setenv("GRIDTEST_UPDATE", "")
	Equal(t, "the same stop", golden(2), "")
	Says(t, golden(1), "has 2 steps, but the run ended after step 1, at which the world stopped (it is home)")
	Says(t, golden(3), "has 2 steps, but the test takes 4")
}

// A Beetle is a bug by another name, which may slip at its second turn.
type Beetle struct {
	actor.Bug
	slip func(*Beetle, *actor.World)
}

func (b *Beetle) Act(w *actor.World) error {
	if b.slip != nil && w.Steps() == 1 {
		defer b.slip(b, w)
	}
	return b.Bug.Act(w)
}

func TestSame(t *testing.T) {
	bugs := Must(board.Parse(".\n.\nB")).Setup
	same := func(picture string, slip func(*Beetle, *actor.World)) string {
		kind := board.Kind{Glyph: 'b', New: func() actor.Actor { return &Beetle{slip: slip} }}
		return failure(t, func(t testing.TB) { gridtest.Same(t, bugs, Must(board.Parse(picture, kind)).Setup, 9) })
	}
	Equal(t, "another name", same(".\n.\nb", nil), "")
	Says(t, same(".\nb", nil), "want a world of 3×1, got one of 2×1")
	Says(t, same(".\nb\n.", nil), "step 0 is the first that differs")
	Equal(t, "a turn", same(".\n.\nb", func(b *Beetle, _ *actor.World) { b.Turn(grid.Right) }), `from this board:

.
.
B

step 2 is the first that differs:

row  want   got    differences
  0  B      B      X
  1  *      *      .
  2  *      *      .

(0, 0): want Bug (#ff0000) facing 0°, got Beetle (#ff0000) facing 90°
`)
	Says(t, same(".\n.\nb", func(b *Beetle, _ *actor.World) { b.SetColor(color.White) }), "step 2", "got Beetle (#ffffff)")
	Says(t, same(".\n.\nb", func(_ *Beetle, w *actor.World) { w.Remove(w.At(grid.At(2, 0))) }), "got an empty cell")
	Says(t, same(".\n.\nb", func(_ *Beetle, w *actor.World) { w.Stop("tired") }), "want step 2, got step 2, at which the world stopped (tired)")
}

// A Sleeper is a gecko whose turn never ends.
type Sleeper struct{ actor.Base }

func (*Sleeper) Act(*actor.World) error { select {} }

// course writes a board with no Steps, and a report of so many for each count.
func course(t *testing.T, counts ...int) string {
	const picture = "G.....G"
	dir := t.TempDir()
	for _, steps := range counts {
		var report strings.Builder
		w := Must(Must(board.Parse(picture)).World())
		for range steps + 1 {
			OK(t, board.WriteCourse[*gecko.PsychicGecko](&report, w), w.Step())
		}
		stem := filepath.Join(dir, strings.Repeat("i", steps))
		OK(t, os.WriteFile(stem+".txt", []byte(picture), 0o666), os.WriteFile(stem+".out", []byte(report.String()), 0o666))
	}
	return dir
}

func TestCourseTakesTheReportsSteps(t *testing.T) {
	gridtest.Course[*Lizard](t, course(t, 3, 10, 12)) // they meet at step 3
}

func TestCourseHasTheTimeLimit(t *testing.T) {
	tryMistakes(t, []mistake{{"sleeper", inAHurry(func(t *testing.T) { gridtest.Course[*Sleeper](t, course(t, 3)) }),
		"iii", []string{"step 1: Sleeper at (0, 0) did not return within 500ms"}}})

	t.Setenv("GRIDTEST_TIMEOUT", "soon")
	Says(t, failure(t, func(t testing.TB) { gridtest.New(t, "B") }), `GRIDTEST_TIMEOUT must be a time such as 10s, or 0 for no limit, not "soon"`)
}
