// Pictures draws the figures of the assignments' handouts:
//
//	go -C dev run ./class/pictures
package main

import (
	"image"
	"image/draw"
	"log"
	"path/filepath"
	"strings"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/grid"
	"github.com/gridworld/gridworld/maze"
	"github.com/gridworld/gridworld/render"
)

func main() {
	labyrinth := must(maze.Parse("S##..#\n....##\n.##..#\n#....#\n..##..\n#....E"))
	start, goal := labyrinth.Ends()
	for name, frames := range map[string][]*image.RGBA{
		"gecko/images/meeting.png":  film("...#...\nG..#..G\n.......", 0, 1, 2, 3),
		"gecko/images/dead-end.png": film("G...#G\n.####.\n......", 0, 1, 2),
		"gecko/images/tie.png":      film("....\nG#.G\n....", 0, 1),

		"theseus/images/maze.png": {
			render.Maze(labyrinth, nil, cells),
			render.Maze(labyrinth, must(labyrinth.Search(start, goal, nil)), cells),
		},

		"bugs/images/box.png":    {trace(6, 6, 4, 1, "fffRfffRfffRff")},
		"bugs/images/circle.png": {trace(7, 7, 4, 0, strings.Repeat("ffr", 7)+"f")},
		"bugs/images/spiral.png": {trace(7, 7, 3, 3, "fRffRfffRffffRfffffRfff")},
		"bugs/images/z.png":      {trace(5, 6, 0, 0, "RffffRrffffRRrffff")},
	} {
		must(0, render.SavePNG(filepath.Join("../assignments", name), sideBySide(frames)))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

var cells = render.WithCellSize(28)

// film draws a board after each of some steps.
func film(picture string, steps ...int) (frames []*image.RGBA) {
	w := must(must(board.Parse(picture)).World())
	for _, step := range steps {
		for w.Steps() < step {
			must(0, w.Step())
		}
		frames = append(frames, render.World(w, cells))
	}
	return frames
}

// A puppet follows a script: f advances, R turns right, and r turns half right.
type puppet struct {
	actor.Bug
	script string
}

func (p *puppet) Act(w *actor.World) error {
	if turn, ok := map[byte]grid.Direction{'R': grid.Right, 'r': grid.HalfRight}[p.script[w.Steps()]]; ok {
		p.Turn(turn)
		return nil
	}
	return p.Advance(w)
}

// trace draws what a puppet leaves.
func trace(rows, cols, row, col int, script string) *image.RGBA {
	w := must(actor.NewWorld(rows, cols))
	must(0, w.Add(&puppet{script: script}, grid.At(row, col)))
	for range script {
		must(0, w.Step())
	}
	return render.World(w, cells)
}

func sideBySide(frames []*image.RGBA) *image.RGBA {
	const gap = 16
	size := frames[0].Bounds().Size()
	strip := image.NewRGBA(image.Rect(0, 0, len(frames)*(size.X+gap)-gap, size.Y))
	for i, frame := range frames {
		draw.Draw(strip, frame.Bounds().Add(image.Pt(i*(size.X+gap), 0)), frame, image.Point{}, draw.Src)
	}
	return strip
}
