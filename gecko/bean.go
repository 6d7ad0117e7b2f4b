package gecko

import (
	"cmp"
	"image/color"

	"github.com/gridworld/gridworld/actor"
)

// A PsychicBean marks a cell that a gecko has searched.
type PsychicBean struct{ actor.Base }

// Act removes the bean.
func (b *PsychicBean) Act(w *actor.World) error { return w.Remove(b) }

// Color is brown (#a0522d) until set.
func (b *PsychicBean) Color() color.RGBA {
	return cmp.Or(b.Base.Color(), color.RGBA{R: 0xa0, G: 0x52, B: 0x2d, A: 0xff})
}
