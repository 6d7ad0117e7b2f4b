package render

import (
	"image"
	"image/draw"
	"slices"

	"golang.org/x/image/vector"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/hue"
	"github.com/gridworld/gridworld/internal/sprite"
)

// World draws w. In a shared cell the latest to arrive is on top. In cells of
// under 6 pixels, actors are plain squares of their colour.
func World(w *actor.World, options ...Option) *image.RGBA {
	return stencils{}.draw(w, newSettings(options))
}

// stencils remembers the sprites that have been rasterized at one size.
type stencils map[pose][]stencil

type pose struct {
	sprite    Sprite
	direction grid.Direction
}

// A stencil is where one part of a sprite covers its cell.
type stencil struct {
	part sprite.Part
	mask *image.Alpha
}

func (cache stencils) draw(w *actor.World, s settings) *image.RGBA {
	c := newCanvas(w.Bounds(), s)
	for _, a := range slices.Backward(slices.Collect(actor.All[actor.Actor](w))) {
		cell, tint := c.cell(a.Location()), hue.Shown(a.Color())
		if c.size < smallestSprite {
			c.fill(cell, tint)
			continue
		}
		p := pose{SpriteOf(a), a.Direction()}
		if cache[p] == nil {
			cache[p] = cut(p, c.size)
		}
		for _, st := range cache[p] {
			draw.DrawMask(c.RGBA, cell, image.NewUniform(st.part.Color(tint)), image.Point{}, st.mask, image.Point{}, draw.Over)
		}
	}
	return c.RGBA
}

// cut rasterizes a sprite: first its outline, and then each part.
func cut(p pose, size int) []stencil {
	raster := new(vector.Rasterizer)
	maskOf := func(polygons []sprite.Polygon, dx, dy float64) *image.Alpha {
		raster.Reset(size, size)
		for _, polygon := range polygons {
			trace(raster, polygon.Turned(float64(p.direction)), sprite.Point{50 + dx, 50 + dy}, float64(size)/100)
		}
		mask := image.NewAlpha(raster.Bounds())
		raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
		return mask
	}
	outline := stencil{sprite.Part{Amount: 0.6}, maskOf(nil, 0, 0)}
	all := []stencil{outline}
	var silhouette []sprite.Polygon
	for _, part := range sprite.Named(string(p.sprite)) {
		all = append(all, stencil{part, maskOf(part.Polygons, 0, 0)})
		silhouette = append(silhouette, part.Polygons...)
	}
	// The outline is the furthest that the silhouette reaches when nudged each way.
	for _, nudge := range sprite.Ellipse(0, 0, sprite.Outline, sprite.Outline) {
		for i, cover := range maskOf(silhouette, nudge[0], nudge[1]).Pix {
			outline.mask.Pix[i] = max(outline.mask.Pix[i], cover)
		}
	}
	return all
}

// trace adds a polygon to a raster, moved by offset and then scaled.
func trace(raster *vector.Rasterizer, polygon sprite.Polygon, offset sprite.Point, scale float64) {
	to := raster.MoveTo
	for _, pt := range polygon {
		to(float32((pt[0]+offset[0])*scale), float32((pt[1]+offset[1])*scale))
		to = raster.LineTo
	}
	raster.ClosePath()
}
