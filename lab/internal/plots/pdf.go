package plots

import (
	"bytes"
	"image/color"
	"io"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// pdf is a canvas that shows any letter of its font, and whose file does not
// depend on the time.
type pdf struct{ *vgpdf.Canvas }

func newPDF(width, height vg.Length) pdf { return pdf{vgpdf.New(width, height)} }

var dates = regexp.MustCompile(`/(CreationDate|ModDate) \(D:\d+\)`)

// WriteTo blanks the dates, which leaves every offset in the file as it is.
func (c pdf) WriteTo(out io.Writer) (int64, error) {
	var file bytes.Buffer
	if _, err := c.Canvas.WriteTo(&file); err != nil {
		return 0, err
	}
	n, err := out.Write(dates.ReplaceAllFunc(file.Bytes(), func(date []byte) []byte { return bytes.Repeat([]byte(" "), len(date)) }))
	return int64(n), err
}

// SetColor undoes the multiplying by alpha, which vgpdf would show as grey.
func (c pdf) SetColor(shade color.Color) {
	if pale, ok := shade.(color.NRGBA); ok {
		shade = color.RGBA(pale)
	}
	c.Canvas.SetColor(shade)
}

// FillString draws outlines for text beyond ASCII, which vgpdf would garble.
func (c pdf) FillString(face font.Face, at vg.Point, s string) {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		c.Canvas.FillString(face, at, s)
		return
	}
	const em = 1000
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / (64 * em)))
	}
	for _, r := range s {
		glyph, _ := face.Face.GlyphIndex(nil, r) // a box, if the font lacks it
		segments, _ := face.Face.LoadGlyph(nil, glyph, fixed.I(em), nil)
		var outline vg.Path
		var pen vg.Point
		for _, segment := range segments {
			switch to := point(segment.Args[0]); segment.Op {
			case sfnt.SegmentOpMoveTo:
				outline.Move(to)
				pen = to
			case sfnt.SegmentOpLineTo:
				outline.Line(to)
				pen = to
			case sfnt.SegmentOpQuadTo: // the only curve in a TrueType font, and PDF has only cubics
				end := point(segment.Args[1])
				outline.CubeTo(pen.Add(to.Scale(2)).Scale(1.0/3), end.Add(to.Scale(2)).Scale(1.0/3), end)
				pen = end
			}
		}
		if len(outline) > 0 {
			c.Fill(outline)
		}
		at.X += face.Width(string(r))
	}
}
