package actor

import (
	"cmp"
	"image/color"
)

// A Flower darkens at every step.
type Flower struct{ Base }

// Act takes each channel of the colour times 0.95, cut to a whole number.
func (f *Flower) Act(*World) error {
	if f.plain == plainFlower {
		f.color = darker(f.Color()) // which saves finding the whole
	} else {
		f.color = darker(f.whole(f).Color())
	}
	return nil
}

// Color is pink (#ffafaf) until set.
func (f *Flower) Color() color.RGBA {
	return cmp.Or(f.color, color.RGBA{R: 0xff, G: 0xaf, B: 0xaf, A: 0xff})
}

// darker never makes the zero colour of another, since that would mean "not set".
func darker(c color.RGBA) color.RGBA {
	dark := color.RGBA{R: darken(c.R), G: darken(c.G), B: darken(c.B), A: c.A}
	if dark == (color.RGBA{}) && c != dark {
		dark.A = 0xff
	}
	return dark
}

func darken(channel uint8) uint8 { return uint8(uint(channel) * 95 / 100) }
