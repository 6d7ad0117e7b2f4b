package actor

import "github.com/gridworld/gridworld/internal/splitmix"

// Fingerprint returns a hash of the step count, the state of the world's
// chance, and each actor's ID, kind, cell, direction, colour and tag. Two runs
// of one set-up that have kept in step have the same fingerprint. Actors' own
// fields are not in it, and its value may change between releases.
func (w *World) Fingerprint() uint64 {
	chance := w.source
	sum := chance.Uint64() + splitmix.Mix(uint64(w.steps))
	for i := range w.slots {
		s := &w.slots[i]
		if s.actor == nil {
			continue
		}
		b, c := s.actor.base(), s.actor.Color()
		place := uint64(b.row)<<36 | uint64(b.col)<<9 | uint64(b.bearing)
		look := uint64(s.kind)<<40 | uint64(s.tag)<<32 | uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
		sum += splitmix.Mix(splitmix.Mix(uint64(b.id)*0x9e3779b97f4a7c15+place) + look)
	}
	return sum
}
