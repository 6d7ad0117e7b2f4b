package render

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// A pixel is the four bytes of a colour.
type pixel uint32

func (p pixel) color() color.RGBA {
	return color.RGBA{R: uint8(p), G: uint8(p >> 8), B: uint8(p >> 16), A: 0xff}
}

// quantize returns a part of an opaque image in at most 256 colours, without
// dithering. The commonest colours stay exact, so flat areas never flicker.
func quantize(img *image.RGBA, part image.Rectangle) *image.Paletted {
	counts := map[pixel]int{}
	eachRun(img, part, func(p pixel, _, length int) { counts[p] += length })
	byCount := slices.SortedFunc(maps.Keys(counts), func(a, b pixel) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })

	// The rarer colours lose low bits until few enough differ, and the
	// commonest of each group stands for it.
	const exact, most = 96, 256
	var palette color.Palette
	indexOf := map[pixel]uint8{}
	for lost := 0; len(indexOf) < len(byCount); lost++ {
		palette = palette[:0]
		clear(indexOf)
		groups := map[pixel]uint8{}
		for rank, p := range byCount {
			group := p &^ (0x010101 * (1<<lost - 1))
			index, grouped := groups[group]
			if rank < exact || !grouped {
				if len(palette) == most {
					break
				}
				index, palette = uint8(len(palette)), append(palette, p.color())
			}
			if !grouped {
				groups[group] = index
			}
			indexOf[p] = index
		}
	}

	frame := image.NewPaletted(part, palette)
	eachRun(img, part, func(p pixel, offset, length int) {
		index := indexOf[p]
		for i := range length {
			frame.Pix[offset+i] = index
		}
	})
	return frame
}

// eachRun visits the runs of equal pixels in a part of an image. The offset
// counts pixels from the start of the part.
func eachRun(img *image.RGBA, part image.Rectangle, visit func(p pixel, offset, length int)) {
	for y := range part.Dy() {
		row := img.Pix[img.PixOffset(part.Min.X, part.Min.Y+y):]
		at := func(x int) pixel { return pixel(binary.LittleEndian.Uint32(row[4*x:])) }
		for x, end := 0, 0; x < part.Dx(); x = end {
			for end < part.Dx() && at(end) == at(x) {
				end++
			}
			visit(at(x), y*part.Dx()+x, end-x)
		}
	}
}
