// Package actor is the engine: a [World] of actors that take turns.
//
// To make an actor, embed [Base] and write an Act method. To extend [Bug],
// [Critter], [Flower] or [Rock], embed that instead, and redefine Act or one of
// its steps.
//
// # Steps
//
// [World.Step] lists the actors, then calls Act once on each that has not been
// removed by its turn. Actors added meanwhile wait for the next step. An actor
// with the method
//
//	Phase() int
//
// acts before all actors of higher phases. The phase is read when the actor is
// added, and is 0 without the method. Within a phase the world's [Order] holds.
//
// # Loops
//
// [All], [World.Neighbors], [World.Within] and [World.AllAt] yield the actors
// that were there when the loop began, once each, less those since removed. The
// loop may add, move and remove actors.
//
// # Chance
//
// One seed and one set-up give one history, on every platform and in every
// release, provided that actors take all their chance from the world: from
// [World.Rand] and the helpers that draw on it.
//
// A world belongs to one goroutine at a time. Separate worlds share nothing.
package actor
