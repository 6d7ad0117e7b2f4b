package actor

import "fmt"

// An Option is a setting for [NewWorld]. Those of this package panic if they are
// called on a world that has been made.
type Option func(*World)

func setting(name string, set func(*World)) Option {
	return func(w *World) {
		if w.rand != nil {
			panic("actor: " + name + " cannot change a world that has been made; pass it to NewWorld")
		}
		set(w)
	}
}

// WithSeed sets the seed of the world's chance. The default is 1.
func WithSeed(seed uint64) Option { return setting("WithSeed", func(w *World) { w.seed = seed }) }

// WithWrap joins opposite edges. Every method then takes any location and
// wraps it, and [World.Toward] and [World.Distance] go the short way round.
func WithWrap() Option { return setting("WithWrap", func(w *World) { w.bounds = w.bounds.Wrapped() }) }

// WithStacking lets actors share a cell. [World.At] gives the latest to arrive,
// which is the only one that [World.Replace] and [World.MoveOnto] evict.
func WithStacking() Option { return setting("WithStacking", func(w *World) { w.stacks = true }) }

// WithOrder sets the order of turns within a step. The default is [RowMajor].
func WithOrder(order Order) Option { return setting("WithOrder", func(w *World) { w.order = order }) }

// An Order says who acts first among the actors of a phase.
type Order int

const (
	// RowMajor goes by cell, in reading order. In a shared cell the latest to
	// arrive acts first.
	RowMajor Order = iota
	// Shuffled draws a fresh random order at every step.
	Shuffled
	// Added goes by the order in which actors were added.
	Added
)

// String returns the name of the order's constant.
func (o Order) String() string {
	if o < RowMajor || o > Added {
		return fmt.Sprintf("Order(%d)", int(o))
	}
	return [...]string{"RowMajor", "Shuffled", "Added"}[o]
}

// Seed returns the seed of the world's chance, from [WithSeed] or [World.Reseed].
func (w *World) Seed() uint64 { return w.seed }

// Wraps reports whether opposite edges join.
func (w *World) Wraps() bool { return w.bounds.Wraps() }

// Stacks reports whether actors can share a cell.
func (w *World) Stacks() bool { return w.stacks }

// Order returns the order of turns within a step.
func (w *World) Order() Order { return w.order }
