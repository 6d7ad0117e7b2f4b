package sprite

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const letterPrefix = "letter "

// Letter returns the name of the sprite that shows r.
func Letter(r rune) string { return letterPrefix + string(r) }

// letter returns a glyph of Go Bold in the middle of the cell, or the font's
// empty box if it has no such glyph.
func letter(name string) (Shape, bool) {
	text, ok := strings.CutPrefix(name, letterPrefix)
	if !ok || utf8.RuneCountInString(text) != 1 {
		return nil, false
	}
	const em = 92
	font, _ := sfnt.Parse(gobold.TTF)
	index, _ := font.GlyphIndex(nil, []rune(text)[0])
	segments, _ := font.LoadGlyph(nil, index, fixed.I(em), nil)
	box := segments.Bounds()
	middle, side := box.Min.Add(box.Max).Div(fixed.I(2)), max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, fixed.I(em))
	point := func(p fixed.Point26_6) Point {
		return Point{em * float64(p.X-middle.X) / float64(side), em * float64(p.Y-middle.Y) / float64(side)}
	}

	// The outlines keep their own directions, since that is what makes the holes.
	var outlines []Polygon
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			outlines = append(outlines, nil)
		}
		p := &outlines[len(outlines)-1]
		if s.Op == sfnt.SegmentOpQuadTo {
			*p = append(*p, curve((*p)[len(*p)-1], point(s.Args[0]), point(s.Args[1]))...)
		} else {
			*p = append(*p, point(s.Args[0]))
		}
	}
	return Shape{{Polygons: outlines}}, true
}

// curve returns points along a quadratic Bézier curve, after its first.
func curve(from, control, to Point) (p Polygon) {
	for _, t := range []float64{0.25, 0.5, 0.75, 1} {
		p = append(p, between(between(from, control, t), between(control, to, t), t))
	}
	return p
}
