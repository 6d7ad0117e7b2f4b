package actor

import "image/color"

// A Flower darkens at every step.
type Flower struct{ Base }

// Act takes each channel of the colour times 0.95, cut to a whole number.
func (f *Flower) Act(*World) error {
	f.color = darker(f.whole(f).Color())
	return nil
}

// Color is pink (#ffafaf) until set.
func (f *Flower) Color() color.RGBA {
	if c := f.color; c.A|c.R|c.G|c.B == 0 {
		return color.RGBA{R: 0xff, G: 0xaf, B: 0xaf, A: 0xff}
	}
	return f.color
}

// darker never makes the zero colour of another, since that would mean "not set".
func darker(c color.RGBA) color.RGBA {
	if c.A == 0 && c.R|c.G|c.B == 1 {
		c.A = 0xff
	}
	return color.RGBA{R: darken(c.R), G: darken(c.G), B: darken(c.B), A: c.A}
}

// darken multiplies by 3892/4096, which for a byte cuts just as 0.95 does.
func darken(channel uint8) uint8 { return uint8(uint32(channel) * 3892 >> 12) }
