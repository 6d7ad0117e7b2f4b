package main

import (
	"cmp"
	"image/color"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/render"
)

var (
	orange  = color.RGBA{R: 0xff, G: 0x6a, B: 0x13, A: 0xff}
	grounds = [...]color.RGBA{
		bare: {R: 0xe6, G: 0xdc, B: 0xc0, A: 0xff},
		tree: {R: 0x3f, G: 0x91, B: 0x42, A: 0xff},
		ash:  {R: 0x3b, G: 0x36, B: 0x36, A: 0xff},
	}
)

func (f *Flame) Color() color.RGBA   { return cmp.Or(f.Base.Color(), orange) }
func (*Flame) Sprite() render.Sprite { return render.Square }

func (f *forest) color(loc grid.Location) color.RGBA { return grounds[f.ground.At(loc)] }
