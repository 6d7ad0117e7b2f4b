// Package sprite defines every shape once. The render package rasterizes them,
// and the view sends them to its page.
package sprite

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
)

// A Look is how a sprite is drawn: as a shape in the actor's colour, or as a
// square picture in its own. Its JSON is what the page reads.
type Look struct {
	Outline float64     `json:"outline"` // how far it stands out from the parts, of a cell's 100
	Parts   Shape       `json:"parts,omitempty"`
	Upright bool        `json:"upright,omitempty"` // it is not turned with the actor
	Image   image.Image `json:"-"`
	PNG     []byte      `json:"png,omitempty"` // of Image
}

// Of returns the look of a name. An unknown name gets the arrow.
func Of(name string) Look {
	if img, file, ok := picture(name); ok {
		return Look{Image: img, PNG: file}
	}
	if shape, ok := letter(name); ok {
		return Look{Outline: outline, Parts: shape, Upright: true}
	}
	return Look{Outline: outline, Parts: named(name)}
}

// A Shape is parts painted in order, over an outline of them all. It faces north.
type Shape []Part

// outline is how far the outline stands out from a shape, of a cell's 100.
const outline = 2.0

// A Part is polygons of one colour: the actor's, mixed with some amount of Mix.
type Part struct {
	Mix      [3]uint8  `json:"mix"`
	Amount   float64   `json:"amount"` // from 0 to 1
	Polygons []Polygon `json:"polygons"`
}

// Color returns the part's colour on an actor of the given colour.
func (p Part) Color(tint color.RGBA) color.RGBA {
	mix := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + p.Amount*(float64(to)-float64(from))))
	}
	return color.RGBA{R: mix(tint.R, p.Mix[0]), G: mix(tint.G, p.Mix[1]), B: mix(tint.B, p.Mix[2]), A: 0xff}
}

func mixed(mix [3]uint8, amount float64, polygons ...Polygon) Part {
	part := Part{Mix: mix, Amount: amount}
	for _, p := range polygons {
		part.Polygons = append(part.Polygons, p.Clockwise())
	}
	return part
}

func lighter(amount float64, polygons ...Polygon) Part {
	return mixed([3]uint8{0xff, 0xff, 0xff}, amount, polygons...)
}

func darker(amount float64, polygons ...Polygon) Part { return mixed([3]uint8{}, amount, polygons...) }

func plain(polygons ...Polygon) Part { return darker(0, polygons...) }

// fitted shrinks a shape so that it stays inside its cell however it is turned.
func (s Shape) fitted() Shape {
	reach := 0.0
	for _, part := range s {
		for _, pt := range slices.Concat(part.Polygons...) {
			reach = max(reach, math.Hypot(pt[0], pt[1]))
		}
	}
	scale := (50 - outline) / reach
	for _, part := range s {
		for i, p := range part.Polygons {
			part.Polygons[i] = p.mapped(func(x, y float64) Point { return Point{scale * x, scale * y} })
		}
	}
	return s
}

const customPrefix = "polygon"

// Custom returns the name of a shape with the given corners.
func Custom(corners []image.Point) string {
	var name strings.Builder
	name.WriteString(customPrefix)
	for _, corner := range corners {
		fmt.Fprintf(&name, " %d %d", max(-50, min(50, corner.X)), max(-50, min(50, corner.Y)))
	}
	return name.String()
}

func custom(name string) (Shape, bool) {
	corners, ok := strings.CutPrefix(name, customPrefix)
	var p Polygon
	for r := strings.NewReader(corners); ok; {
		var x, y int8
		if _, err := fmt.Fscan(r, &x, &y); err != nil {
			break
		}
		p = append(p, Point{float64(x), float64(y)})
	}
	return Shape{plain(p)}, len(p) >= 3
}
