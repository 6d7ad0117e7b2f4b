package maze

// This file is jump point search (Harabor and Grastien), which spares A* the
// many equal paths that differ only in the order of their steps.
//
// Of all the shortest paths to a cell, it looks only for one that takes its
// diagonal steps as early as it can. Such a path is a sweep along a diagonal and
// then a straight run, and it turns out of a run only where a wall ends beside
// it: anywhere else, the same turn could have been taken a step sooner. Those
// cells, the jump points, are all that the queue needs to hold.
//
// With Four moves, north and south play the part of the diagonals: a path
// sweeps up or down a column, and then runs east or west.

import (
	"math/bits"

	"github.com/gridworld/gridworld/grid"
)

// run goes straight on from a cell, reached at cost c by way of a node, and
// reports the goal or the first jump point, if a wall does not come first.
func (f *Finder) run(parent int32, from grid.Location, c cost, h heading) {
	// A block is the cells that one word settles: it also needs the cell
	// behind the first, and the cell beyond the last.
	const block, inBlock = 55, 1<<56 - 2

	b := &f.maze.walls[h>>1&3]
	start := b.position(from)
	early := uint(0) // a path that can squeeze turns one cell early, diagonally
	if f.search.moves == Eight {
		early = 1
	}
	var ahead, left, right, stops uint64
	p := start
	for ; ; p += block {
		ahead, left, right = b.word(p), b.word(p-b.right), b.word(p+b.right)
		// Mark each side cell that is open, just after one that is a wall.
		left, right = (left<<1&^left)>>(early&1), (right<<1&^right)>>(early&1)
		if stops = (ahead | left | right) & inBlock; stops != 0 {
			break
		}
	}
	bit := uint(bits.TrailingZeros64(stops)) & 63
	length := p + int(bit) - start
	if toGoal := f.goalAt[h>>1&3] - start; uint(toGoal) <= uint(length) {
		f.search.reach(f.search.goal, c+cost(toGoal)*unit, parent, 0)
		return
	}
	if ahead>>bit&1 != 0 {
		return
	}
	// The ways on, as if h were east, and then turned to suit.
	turns := turnsOutOfRun[f.search.moves]
	ways := uint8(left>>bit&1)*turns.left | uint8(right>>bit&1)*turns.right | uint8(^ahead>>bit>>1&1)<<east
	rows, cols := h.step()
	to := grid.At(from.Row+rows*length, from.Col+cols*length)
	f.search.reach(to, c+cost(length)*unit, parent, headings(bits.RotateLeft8(ways, int(h)-int(east))))
}

// turnsOutOfRun gives the headings that open up on each side of a run east.
var turnsOutOfRun = [...]struct{ left, right uint8 }{
	Four:   {1 << north, 1 << south},
	Eight:  {1 << (east - 1), 1 << (east + 1)},
	Octile: {1<<north | 1<<(east-1), 1<<south | 1<<(east+1)},
}

// sweep steps along a diagonal from a node, and starts two runs from each cell.
// Once it strays from the goal it queues the rest of itself for later.
func (f *Finder) sweep(parent int32, at grid.Location, c cost, h heading) {
	m, s := f.maze, &f.search
	rows, cols := h.step()
	stepCost, left, right := s.diagonal, h.turn(-1), h.turn(+1)
	if s.moves == Four {
		stepCost, left, right = unit, west, east
	}
	for {
		next := grid.At(at.Row+rows, at.Col+cols)
		if m.blocked(next) {
			return
		}
		var ways headings
		if s.moves != Four {
			// The step passes between two side cells.
			byRow, byCol := m.blocked(grid.At(next.Row, at.Col)), m.blocked(grid.At(at.Row, next.Col))
			if (byRow || byCol) && s.moves == Octile {
				return
			}
			// Having squeezed past a wall, a path may turn sharply round it.
			if byRow && !m.blocked(grid.At(next.Row+rows, at.Col)) {
				ways |= h.turn(2 * rows * cols).alone()
			}
			if byCol && !m.blocked(grid.At(at.Row, next.Col+cols)) {
				ways |= h.turn(-2 * rows * cols).alone()
			}
		}
		at, c = next, c+stepCost
		if ways != 0 || at == s.goal || s.bucket(at, c) > s.queue.current+slack[s.moves] {
			s.reach(at, c, parent, ways|h.alone()|left.alone()|right.alone())
			return
		}
		f.run(parent, at, c, left)
		f.run(parent, at, c, right)
	}
}

// slack is how many buckets a sweep may stray before it is put off. These are
// the values that measured best on the benchmark maps.
var slack = [...]int{Four: 3, Eight: 1, Octile: 4}
