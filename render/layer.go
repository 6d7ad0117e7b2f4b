package render

import (
	"image/color"

	"golang.org/x/exp/constraints"

	"github.com/gridworld/gridworld/grid"
)

// A Layer gives a colour for each cell: of the ground under the actors, or of a
// cover over them. The zero colour leaves a cell as it is.
type Layer func(grid.Location) color.RGBA

// Gradient returns the layer that shows a grid of numbers as they are at the
// time of drawing, shading from one colour at low or less to another at high or more.
func Gradient[T constraints.Integer | constraints.Float](g *grid.Grid[T], low, high T, atLow, atHigh color.Color) Layer {
	from, to := color.RGBAModel.Convert(atLow).(color.RGBA), color.RGBAModel.Convert(atHigh).(color.RGBA)
	return func(loc grid.Location) color.RGBA {
		t := (float64(g.At(loc)) - float64(low)) / (float64(high) - float64(low))
		if !(t > 0) { // or NaN
			return from
		}
		mix := func(a, b uint8) uint8 { return uint8(float64(a) + min(t, 1)*(float64(b)-float64(a)) + 0.5) }
		return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
	}
}
