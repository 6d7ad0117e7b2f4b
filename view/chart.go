package view

import "github.com/gridworld/gridworld/actor"

// A chart samples the counts by kind, ever more thinly as a run grows long.
type chart struct {
	samples []sample
	halved  int // it keeps one moment in 1<<halved
}

type sample struct {
	Step   int            `json:"step"`
	Counts map[string]int `json:"counts"`
}

const mostSamples = 256

func (c *chart) sample(w *actor.World, position int) {
	if position%(1<<c.halved) != 0 {
		return
	}
	if len(c.samples) == mostSamples {
		for i := range mostSamples / 2 {
			c.samples[i] = c.samples[2*i]
		}
		c.samples = c.samples[:mostSamples/2]
		c.halved++
	}
	c.samples = append(c.samples, sample{w.Steps(), w.Census()})
}

// upTo returns a copy of the samples that ends with the present.
func (c *chart) upTo(w *actor.World) []sample {
	return append(c.samples[:len(c.samples):len(c.samples)], sample{w.Steps(), w.Census()})
}
