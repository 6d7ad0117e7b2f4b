package view

import (
	"encoding/binary"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/internal/hue"
	"github.com/gridworld/gridworld/render"
)

// A frame is a life at one moment, as the page needs it. Once made it never
// changes, so any number of tabs can be sent it while the world moves on.
type frame struct {
	Version  uint64                 `json:"version"`
	Position int                    `json:"position"`
	Step     int                    `json:"step"`
	Seed     string                 `json:"seed"`
	Rows     int                    `json:"rows"`
	Cols     int                    `json:"cols"`
	Message  string                 `json:"message"`
	Keys     []string               `json:"keys"`
	Clicks   bool                   `json:"clicks"`
	Palette  palette                `json:"palette"`
	Chart    []sample               `json:"chart"`
	Followed map[uint32]*inspection `json:"followed"` // nil for an actor that has gone
	Sprites  []render.Sprite        `json:"sprites"`
	Actors   int                    `json:"actors"`
	Ground   int                    `json:"ground"` // cells to a side of a pixel of the layer, or 0

	// data is four little-endian words for each actor (its ID, its cell, its
	// colour, and its sprite above its direction), and then the layer's pixels.
	data []byte
}

// mostGround is the most pixels along a side of a layer. A larger one is sampled.
const mostGround = 2048

func (l *life) frame(followed []uint32) *frame {
	w := l.scene.World
	f := &frame{
		Position: l.position(), Step: w.Steps(), Seed: strconv.FormatUint(l.seed, 10),
		Rows: w.Rows(), Cols: w.Cols(),
		Keys: slices.Sorted(maps.Keys(l.scene.Keys)), Clicks: l.scene.Click != nil,
		Palette: l.palette, Chart: l.chart.upTo(w), Followed: map[uint32]*inspection{},
	}
	if l.scene.Message != nil {
		f.Message = l.scene.Message()
	}
	for _, id := range followed {
		f.Followed[id] = nil
	}
	f.addActors(w, followed)
	if l.scene.Layer != nil {
		f.addGround(l.scene.Layer)
	}
	return f
}

func (f *frame) addActors(w *actor.World, followed []uint32) {
	indexes := map[render.Sprite]uint16{}
	var lastType reflect.Type
	var index uint16
	f.data = make([]byte, 0, 16*w.Len())
	for a := range actor.All[actor.Actor](w) {
		if _, chooses := a.(interface{ Sprite() render.Sprite }); chooses || reflect.TypeOf(a) != lastType {
			sprite := render.SpriteOf(a)
			if _, ok := indexes[sprite]; !ok && len(f.Sprites) < 1<<16 {
				indexes[sprite], f.Sprites = uint16(len(f.Sprites)), append(f.Sprites, sprite)
			}
			lastType, index = reflect.TypeOf(a), indexes[sprite]
		}
		id, loc, c := shortID(a), a.Location(), hue.Shown(a.Color())
		f.data = binary.LittleEndian.AppendUint32(f.data, id)
		f.data = binary.LittleEndian.AppendUint32(f.data, uint32(loc.Row*f.Cols+loc.Col))
		f.data = append(f.data, c.R, c.G, c.B, c.A)
		f.data = binary.LittleEndian.AppendUint32(f.data, uint32(index)<<16|uint32(a.Direction().Normalize()))
		f.Actors++
		if slices.Contains(followed, id) {
			f.Followed[id] = inspect(a)
		}
	}
}

func (f *frame) addGround(layer render.Layer) {
	f.Ground = 1 + (max(f.Rows, f.Cols)-1)/mostGround
	for row := 0; row < f.Rows; row += f.Ground {
		for col := 0; col < f.Cols; col += f.Ground {
			c := layer(grid.At(row, col))
			shown := hue.Shown(c)
			f.data = append(f.data, shown.R, shown.G, shown.B, c.A)
		}
	}
}
