package main

import (
	"cmp"
	"image/color"

	"github.com/gridworld/gridworld/render"
)

var (
	pale = color.RGBA{R: 0xfb, G: 0xf7, B: 0xea, A: 0xff}
	gold = color.RGBA{R: 0xf2, G: 0xb1, B: 0x1d, A: 0xff}
	plum = color.RGBA{R: 0x7a, G: 0x28, B: 0x5e, A: 0xff}
)

func (f *Forager) Color() color.RGBA   { return cmp.Or(f.Base.Color(), plum) }
func (*Forager) Sprite() render.Sprite { return render.Disc }
