package actor

import "slices"

// Keep is the model's promise that nothing changes but its actors and what they
// and the roots reach.
func (w *World) Keep(roots ...any) { w.roots, w.kept = append(w.roots, roots...), true }

// Kept returns the roots, and whether [World.Keep] has been called.
func (w *World) Kept() (roots []any, kept bool) { return slices.Clone(w.roots), w.kept }
