package sprite

import (
	"fmt"
	"math"
	"slices"
)

// A Point is x and y in a cell that runs from -50 to 50 each way. North is -y.
type Point [2]float64

// MarshalJSON writes p to a hundredth, which is finer than any screen shows.
func (p Point) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%.2f,%.2f]", p[0], p[1]), nil }

// A Polygon is a closed outline.
type Polygon []Point

// Clockwise returns p, reversed if need be. Outlines that all run one way add
// up where they overlap, rather than cancel out.
func (p Polygon) Clockwise() Polygon {
	area := 0.0
	for i, a := range p {
		b := p[(i+1)%len(p)]
		area += a[0]*b[1] - b[0]*a[1]
	}
	if area < 0 {
		p = slices.Clone(p)
		slices.Reverse(p)
	}
	return p
}

// Turned returns p turned clockwise about the centre of the cell.
func (p Polygon) Turned(degrees float64) Polygon {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return p.mapped(func(x, y float64) Point { return Point{x*cos - y*sin, x*sin + y*cos} })
}

func (p Polygon) mapped(f func(x, y float64) Point) Polygon {
	q := make(Polygon, len(p))
	for i, pt := range p {
		q[i] = f(pt[0], pt[1])
	}
	return q
}

// pair returns the polygons together with their mirror images.
func pair(polygons ...Polygon) []Polygon {
	for _, p := range polygons {
		polygons = append(polygons, p.mapped(func(x, y float64) Point { return Point{-x, y} }))
	}
	return polygons
}

// around returns n copies of p, spread evenly round the centre.
func around(n int, p Polygon) (copies []Polygon) {
	for i := range n {
		copies = append(copies, p.Turned(360*float64(i)/float64(n)))
	}
	return copies
}

// Ellipse returns an ellipse with the given centre and radii.
func Ellipse(x, y, rx, ry float64) (p Polygon) {
	const sides = 40
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		p = append(p, Point{x + rx*cos, y + ry*sin})
	}
	return p
}

func dot(x, y, r float64) Polygon { return Ellipse(x, y, r, r) }

// rounded returns the polygon through some corners, with the corners cut
// smooth. The larger the cut, from 0 to 0.25, the softer the shape.
func rounded(cut float64, p ...Point) Polygon {
	for range 3 {
		var q Polygon
		for i, a := range p {
			b := p[(i+1)%len(p)]
			q = append(q, between(a, b, cut), between(a, b, 1-cut))
		}
		p, cut = q, min(0.25, 1.5*cut)
	}
	return p
}

func between(a, b Point, t float64) Point { return Point{a[0] + t*(b[0]-a[0]), a[1] + t*(b[1]-a[1])} }

// Limb returns a stroke with round ends along the Bézier curve of some control
// points, tapering from one radius to another.
func Limb(fromRadius, toRadius float64, controls ...Point) Polygon {
	samples := max(1, 8*(len(controls)-2))
	var left, right Polygon
	for i := 0; i <= samples; i++ {
		t := float64(i) / float64(samples)
		c := slices.Clone(controls)
		for ; len(c) > 2; c = c[:len(c)-1] {
			for j := range len(c) - 1 {
				c[j] = between(c[j], c[j+1], t)
			}
		}
		at, heading, radius := between(c[0], c[1], t), math.Atan2(c[1][1]-c[0][1], c[1][0]-c[0][0]), fromRadius+t*(toRadius-fromRadius)
		edge := func(degrees float64) Point {
			sin, cos := math.Sincos(heading + degrees*math.Pi/180)
			return Point{at[0] + radius*cos, at[1] + radius*sin}
		}
		if i == 0 {
			left = append(left, edge(120), edge(150), edge(180), edge(210), edge(240))
		}
		left, right = append(left, edge(-90)), append(right, edge(90))
		if i == samples {
			left = append(left, edge(-60), edge(-30), edge(0), edge(30), edge(60))
		}
	}
	slices.Reverse(right)
	return append(left, right...)
}
