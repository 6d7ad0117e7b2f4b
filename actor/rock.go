package actor

import (
	"cmp"
	"image/color"
)

// A Rock does nothing, and costs a step nothing.
type Rock struct{ Base }

// Act does nothing.
func (r *Rock) Act(*World) error { return nil }

// Color is black until set.
func (r *Rock) Color() color.RGBA { return cmp.Or(r.color, color.RGBA{A: 0xff}) }
