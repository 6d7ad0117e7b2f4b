package main

import (
	"cmp"
	"image/color"

	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/render"
)

var (
	red    = color.RGBA{R: 0xe0, G: 0x3a, B: 0x3e, A: 0xff}
	green  = color.RGBA{R: 0x4a, G: 0xc9, B: 0x78, A: 0xff}
	slate  = color.RGBA{R: 0x3a, G: 0x40, B: 0x4d, A: 0xff}
	blue   = color.RGBA{R: 0x2f, G: 0x5f, B: 0xc0, A: 0xff}
	yellow = color.RGBA{R: 0xff, G: 0xe2, B: 0x7a, A: 0xff}
)

func (a *Walker) Color() color.RGBA   { return cmp.Or(a.Base.Color(), red) }
func (*Walker) Sprite() render.Sprite { return render.Bug }

// maps shows the ground, and what the walker has learnt.
func (a *Walker) maps() []render.Map {
	arrow := func(name string, way grid.Direction) render.Category[grid.Direction] {
		return render.Category[grid.Direction]{Value: way, Name: name, Color: color.White, Sprite: render.Arrow, Direction: way}
	}
	return []render.Map{
		render.Heatmap("value", a.value, -20, 0, blue, yellow),
		render.Categories("ground", a.ground,
			render.Category[rune]{Value: '.', Name: "open"},
			render.Category[rune]{Value: '#', Name: "cliff", Color: slate},
			render.Category[rune]{Value: 'G', Name: "goal", Color: green},
		),
		render.Categories("policy", a.policy,
			arrow("north", grid.North), arrow("east", grid.East), arrow("south", grid.South), arrow("west", grid.West),
			render.Category[grid.Direction]{Value: unknown, Name: "unknown"},
		),
	}
}
