package plots

import (
	"image/color"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Map is a series over two parameters, row by row from the bottom, with NaN
// for a gap.
type Map struct {
	Name  string
	Cells []float64
}

// WriteMaps draws a heat map of each series, with its scale beside it.
func (f Figure) WriteMaps(out io.Writer, x, y Axis, maps []Map) error {
	cols := min(2, len(maps))
	tiles := draw.Tiles{Cols: cols, Rows: (len(maps) + cols - 1) / cols, PadX: 2 * lineGap, PadY: lineGap}
	height, letters := 4.2*vg.Inch, 60 // of a panel, and that fit along its side
	if cols > 1 {
		height, letters = 2.6*vg.Inch, 32
	}
	return f.write(out, height*vg.Length(tiles.Rows), func(page draw.Canvas) {
		for i, m := range maps {
			var values span
			values.add(m.Cells...)
			low, high := values.limits()

			p := newPanel(x.labelWithin(letters+8), y.labelWithin(letters))
			p.X.Padding, p.Y.Padding = 0, 0
			p.X.Tick.Marker, p.Y.Tick.Marker = x.places(letters), y.places(2*letters)
			p.Add(heat{len(x.Values), m.Cells, low, high})

			tile := tiles.At(page, i%cols, i/cols)
			ticks := roundTicks{}.Ticks(low, high)
			var widest vg.Length
			for _, tick := range ticks {
				widest = max(widest, topLeft(9).Width(tick.Label))
			}
			tile = draw.Crop(tile, 0, -widest-margin-barWidth-tickRoom, 0, -lineGap)
			p.Draw(tile)
			bar := p.DataCanvas(tile)
			page.FillText(topLeft(10), vg.Point{X: bar.Min.X, Y: bar.Max.Y + lineGap}, label(m.Name, letters))
			bar.Min.X, bar.Max.X = tile.Max.X+margin, tile.Max.X+margin+barWidth
			drawScale(bar, low, high, ticks)
		}
	})
}

const barWidth, tickRoom = 9, 5 // points

func drawScale(bar draw.Canvas, low, high float64, ticks []plot.Tick) {
	const shades = 128
	for i := range shades {
		band := bar.Rectangle
		band.Min.Y, band.Max.Y = bar.Y(float64(i)/shades), bar.Y(min(1, float64(i+2)/shades))
		fill(bar, band, shade((float64(i)+0.5)/shades))
	}
	style := topLeft(9)
	style.YAlign = draw.YCenter
	for _, tick := range ticks {
		y := bar.Y((tick.Value - low) / (high - low))
		bar.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 0.5}, bar.Max.X, y, bar.Max.X+3, y)
		bar.FillText(style, vg.Point{X: bar.Max.X + tickRoom, Y: y + 1}, tick.Label)
	}
}

// heat draws a cell at each whole X and Y, and leaves a gap white.
type heat struct {
	cols      int
	cells     []float64
	low, high float64
}

// DataRange implements plot.DataRanger.
func (h heat) DataRange() (left, right, bottom, top float64) {
	return -0.5, float64(h.cols) - 0.5, -0.5, float64(len(h.cells)/h.cols) - 0.5
}

// Plot implements plot.Plotter.
func (h heat) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for i, value := range h.cells {
		const overlap = 0.5 // points under the next cell, so that no seam shows
		x, y := float64(i%h.cols), float64(i/h.cols)
		cell := vg.Rectangle{
			Min: vg.Point{X: toX(x - 0.5), Y: toY(y - 0.5)},
			Max: vg.Point{X: min(toX(x+0.5)+overlap, c.Max.X), Y: min(toY(y+0.5)+overlap, c.Max.Y)},
		}
		if drawable(value) {
			fill(c, cell, shade((value-h.low)/(h.high-h.low)))
		} else {
			fill(c, cell, color.White)
		}
	}
}

// shade maps 0 to 1 onto purple, teal and yellow, as viridis does. It grows
// steadily lighter, so it reads in grey and to the colour-blind.
func shade(share float64) color.Color {
	stops := [...][3]float64{{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}
	place := share * float64(len(stops)-1)
	i := min(int(place), len(stops)-2)
	mix := func(channel int) uint8 {
		return uint8(stops[i][channel] + (stops[i+1][channel]-stops[i][channel])*(place-float64(i)) + 0.5)
	}
	return color.RGBA{mix(0), mix(1), mix(2), 0xff}
}
