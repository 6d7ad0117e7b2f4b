package series

import (
	"math"
	"slices"
)

// Every product below is converted before it is added, so that no processor
// fuses the two and all give the same digits.

// Moments are the mean and spread of values that are not kept.
type Moments struct {
	N            int
	sum, squares float64 // the squares are of differences from the mean
	running      float64 // the mean, by Welford's method
}

// Add takes in a value, unless it is NaN.
func (m *Moments) Add(x float64) {
	if math.IsNaN(x) {
		return
	}
	m.N++
	m.sum += x
	change := x - m.running
	m.running += change / float64(m.N)
	m.squares += float64(change * (x - m.running))
}

// Mean returns the mean, or NaN if there are no values.
func (m Moments) Mean() float64 {
	if m.N > 0 && m.squares == 0 {
		return m.running // exact, where the sum of equal values may not be
	}
	return m.sum / float64(m.N)
}

// SD returns the sample standard deviation, or NaN for under two values.
func (m Moments) SD() float64 {
	if m.N < 2 {
		return math.NaN()
	}
	return math.Sqrt(m.squares / float64(m.N-1))
}

// Interval returns the mean's 95% interval, or NaNs for under two values.
func (m Moments) Interval() (low, high float64) {
	if m.N < 2 {
		return math.NaN(), math.NaN()
	}
	half := float64(studentT(m.N-1)*m.SD()) / math.Sqrt(float64(m.N))
	return m.Mean() - half, m.Mean() + half
}

// studentT returns the 97.5th percentile of Student's t, to seven digits.
func studentT(freedom int) float64 {
	few := [...]float64{
		12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836, 2.446911851,
		2.364624252, 2.306004135, 2.262157163, 2.228138852, 2.200985160, 2.178812830,
		2.160368656, 2.144786688, 2.131449546, 2.119905299, 2.109815578, 2.100922040,
		2.093024054, 2.085963447, 2.079613845, 2.073873068, 2.068657610, 2.063898562,
		2.059538553, 2.055529439, 2.051830516, 2.048407142, 2.045229642, 2.042272456,
	}
	if freedom <= len(few) {
		return few[freedom-1]
	}
	// Fisher's expansion about the normal percentile, in powers of 1/freedom.
	const (
		z  = 1.959963984540054
		zz = z * z
		g1 = z * (zz + 1) / 4
		g2 = z * ((5*zz+16)*zz + 3) / 96
		g3 = z * (((3*zz+19)*zz+17)*zz - 15) / 384
		g4 = z * ((((79*zz+776)*zz+1482)*zz-1920)*zz - 945) / 92160
	)
	n := float64(freedom)
	return z + (g1+(g2+(g3+g4/n)/n)/n)/n
}

// A Summary is study's type of that name.
type Summary struct {
	N                int
	Mean, SD         float64
	Low, High        float64
	Min, Median, Max float64
}

// Summarize describes the values that are not NaN, whatever their order. It
// overwrites values.
func Summarize(values []float64) Summary {
	values = slices.DeleteFunc(values, math.IsNaN)
	slices.Sort(values)
	var m Moments
	for _, x := range values {
		m.Add(x)
	}
	s := Summary{N: m.N, Mean: m.Mean(), SD: m.SD(), Min: math.NaN(), Median: math.NaN(), Max: math.NaN()}
	s.Low, s.High = m.Interval()
	if n := len(values); n > 0 {
		s.Min, s.Max = values[0], values[n-1]
		s.Median = float64(values[(n-1)/2]/2) + float64(values[n/2]/2)
	}
	return s
}
