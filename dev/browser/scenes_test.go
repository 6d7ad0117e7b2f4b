package browser

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/study"
	"github.com/gridworld/gridworld/view"
)

// markup must stay text wherever it is shown.
const markup = `</script><script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">`

// A Walker goes ahead, and turns right when it cannot.
type Walker struct {
	actor.Base
	Name    string
	Turns   int
	Resting bool
	Trail   []int
}

func (a *Walker) Act(w *actor.World) error {
	if a.Resting {
		return nil
	}
	a.Turns++
	if a.CanMove(w) {
		return w.Move(a, a.Location().Adjacent(a.Direction()))
	}
	a.Turn(grid.Right)
	return nil
}

func (a *Walker) CanMove(w *actor.World) bool { return w.IsEmpty(a.Location().Adjacent(a.Direction())) }

func (a *Walker) Jump(w *actor.World, to grid.Location) error { return w.Move(a, to) }

func (a *Walker) String() string { return fmt.Sprintf("a walker of %d turns", a.Turns) }

// walker is a world of 10×10, with a walker at (9, 0).
func walker(seed uint64) (view.Scene, error) {
	w := Must(actor.NewWorld(10, 10, actor.WithSeed(seed)))
	return view.Scene{World: w}, w.Add(&Walker{Name: "Ada", Trail: []int{4, 2}}, grid.At(9, 0))
}

// amend returns a set-up that adds something to another's scene.
func amend(base setup, add func(*view.Scene)) setup {
	return func(seed uint64) (view.Scene, error) {
		s, err := base(seed)
		add(&s)
		return s, err
	}
}

// beforeAct is [walker] with a call before each turn.
func beforeAct(hook func(step int, a actor.Actor)) setup {
	return amend(walker, func(s *view.Scene) {
		s.World.AroundAct(func(a actor.Actor, act func() error) error {
			hook(s.World.Steps()+1, a)
			return act()
		})
	})
}

func onBoard(text string) setup {
	return func(seed uint64) (view.Scene, error) {
		w, err := Must(board.Parse(text, board.KindOf[Walker]('w'))).Setup(seed)
		return view.Scene{World: w}, err
	}
}

// A Token looks as it is told to.
type Token struct {
	actor.Rock
	look render.Sprite
}

func (t *Token) Sprite() render.Sprite { return t.look }

// foggy is [walker] with all that can be drawn: red ground in the walker's row,
// black fog on the top row and grey under it, an image whose top half is green at
// (0, 5) and (5, 5), and a blue O at (5, 7). It has two measures, and stops at step 6.
var foggy = amend(walker, func(s *view.Scene) {
	w, flag := s.World, image.NewRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(flag, image.Rect(0, 0, 2, 1), image.NewUniform(color.RGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	letter := &Token{look: render.Letter('O')}
	letter.SetColor(color.RGBA{B: 255, A: 255})
	letter.SetDirection(45)
	w.Add(&Token{look: render.Image(flag)}, grid.At(0, 5))
	w.Add(&Token{look: render.Image(flag)}, grid.At(5, 5))
	w.Add(letter, grid.At(5, 7))
	s.Layer = func(loc grid.Location) color.RGBA {
		return map[int]color.RGBA{9 - w.Steps(): {R: 255, A: 255}}[loc.Row]
	}
	s.Cover = func(loc grid.Location) color.RGBA { return map[int]color.RGBA{0: {A: 255}, 1: {A: 128}}[loc.Row] }
	s.Message = func() string { return fmt.Sprintf("Step %d\n%s", w.Steps(), markup) }
	s.Measures = []study.Measure{
		study.Value("Debt", func(w *actor.World) float64 { return -1.25 * float64(w.Steps()) }),
		study.Value(markup, func(w *actor.World) float64 { return float64(w.Steps() * w.Steps()) }),
	}
	w.AfterStep(func(w *actor.World) error {
		if w.Steps() == 6 {
			w.Stop("far enough")
		}
		return nil
	})
})

// looksFoggy is true of [foggy] in the light theme, at a step.
const looksFoggy = `pixel(9.5 - %d, 3.5) === "255,0,0" && pixel(0.25, 5.5) === "0,0,0" && pixel(1.5, 3.5).startsWith("125,12") &&
	pixel(5.25, 5.5) === "0,255,0" && pixel(5.5, 7.25) === "0,0,255" && pixel(5.5, 7.5) !== "0,0,255"`
