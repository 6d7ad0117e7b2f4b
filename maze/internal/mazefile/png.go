package mazefile

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"strings"

	"github.com/gridworld/gridworld/internal/text"
)

func isPNG(source *text.Source) bool {
	start, _ := source.Peek(16)
	return strings.HasPrefix(string(start), "\x89PNG\r\n\x1a\n") && len(start) == 16
}

// readPNG takes each pixel as a cell, which is a wall if it is dark on white paper.
func (l Legend) readPNG(r io.Reader) (*Plan, error) {
	if l != (Legend{}) {
		return nil, errors.New("an image has no glyphs, and takes no legend; its dark pixels are the walls")
	}
	var header bytes.Buffer
	size, err := png.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, fmt.Errorf("cannot read the PNG image: %w", err)
	}
	p, err := newPlan(size.Height, size.Width)
	if err != nil {
		return nil, fmt.Errorf("the image is too large, at a cell for each pixel: %w", err)
	}
	img, err := png.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, fmt.Errorf("cannot read the PNG image: %w", err)
	}
	for loc := range p.Walls.Bounds().Locations() {
		pixel := img.At(loc.Col, loc.Row)
		_, _, _, alpha := pixel.RGBA()
		if light := uint32(color.Gray16Model.Convert(pixel).(color.Gray16).Y) + 0xffff - alpha; light < 0x8000 {
			p.Walls.Set(loc, true)
		}
	}
	p.setEnds(nil, nil)
	return p, nil
}
