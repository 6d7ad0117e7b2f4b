// Package axis is the arithmetic of one side of a grid, plain or wrapping.
package axis

// Wrap returns x modulo size, from 0 to size-1.
func Wrap(x, size int) int {
	if x %= size; x < 0 {
		return x + size
	}
	return x
}

// Offset returns the signed length of the short way from one position to
// another on a ring. Half way round, it takes the way that crosses no edge.
func Offset(from, to, size int) int {
	d := Wrap(to, size) - Wrap(from, size)
	switch {
	case 2*d > size:
		return d - size
	case 2*d < -size:
		return d + size
	}
	return d
}

// Span returns the positions within radius of center, as the first and a
// count. On a ring they may run past the end, and none comes twice.
func Span(center, radius, size int, ring bool) (first, count int) {
	switch {
	case radius < 0:
		return 0, 0
	case ring && radius >= size/2:
		return 0, size
	case ring:
		return Wrap(Wrap(center, size)-radius, size), 2*radius + 1
	}
	// Comparing before adding keeps a huge radius from overflowing.
	last := size - 1
	if center < last-radius {
		last = center + radius
	}
	if center > radius {
		first = center - radius
	}
	return first, max(0, last-first+1)
}
