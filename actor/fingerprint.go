package actor

import (
	"hash/fnv"

	"github.com/gridworld/gridworld/internal/splitmix"
)

// Fingerprint returns a hash of the step count, whether the run has stopped, the
// state of the world's chance, and each actor's ID, kind, cell, place in its
// pile, direction, colour and tag. Two runs of one set-up that have kept in step
// have the same fingerprint. Actors' own fields are not in it, and its value may
// change between releases. Its cost does not grow with rocks that lie still.
func (w *World) Fingerprint() uint64 {
	if w.needSurvey(); w.rocks.changed {
		w.rocks = rockHash{sum: w.hashRocks()}
	}
	chance := w.source
	sum := chance.Uint64() + splitmix.Mix(uint64(w.steps)<<1|uint64(oneIf(w.stopped))) + w.rocks.sum
	add := func(i int32) {
		if w.slots[i].acts {
			sum += w.hashActor(i, w.under(i))
		}
	}
	if w.rockCount() < w.Len()/2 { // slots are far quicker to visit than cells
		for i := range w.occupants {
			add(i)
		}
		return sum
	}
	for cell := range w.acting.all() {
		for i := w.top[cell]; i != 0; i = w.under(i) {
			add(i)
		}
	}
	return sum
}

// A rockHash is the plain rocks' share of the fingerprint, when it was last taken.
type rockHash struct {
	sum     uint64
	changed bool
}

// hashRocks ties each rock to the next rock down its pile, so that the sum
// holds while other actors come and go between them.
func (w *World) hashRocks() (sum uint64) {
	for i := range w.occupants {
		if !w.slots[i].acts {
			below := w.under(i)
			for w.slots[below].acts {
				below = w.under(below)
			}
			sum += w.hashActor(i, below)
		}
	}
	return sum
}

// hashActor hashes an actor together with the ID of one below it.
func (w *World) hashActor(i, below int32) uint64 {
	s, b, c := w.slots[i], w.actor(i).base(), w.actor(i).Color()
	place := uint64(b.row)<<36 | uint64(b.col)<<9 | uint64(b.bearing)
	look := uint64(s.tag)<<32 | uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
	hash := splitmix.Mix(splitmix.Mix(uint64(b.id)*0x9e3779b97f4a7c15+place) + look + w.kinds[s.kind].hash)
	if below != 0 {
		hash = splitmix.Mix(hash + uint64(w.actor(below).base().id))
	}
	return hash
}

// touch notes a change to the actor, in case it is a plain rock.
func (b *Base) touch() {
	if b.inert && b.InWorld() {
		b.world.rocks.changed = true
	}
}

func hashName(name string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
}
