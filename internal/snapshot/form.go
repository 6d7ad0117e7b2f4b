package snapshot

// A Form is a pointer to a struct that holds the meaning of a T, and is saved
// in its place. So T's fields can change while old files still open. The form's
// own fields are a stored format: they may be added to, and never renamed.
type Form[T any] interface {
	// From fills the form from a T, which it must not change. It should share
	// T's slices where it can, so that they are restored in place.
	From(*T) error
	// To makes a T mean what the form holds, or says why the form is not valid.
	// It replaces T's fields, and does not write through them.
	To(*T) error
}

// As is the type of a blank first field that gives its struct, T, a [Form]. It
// takes no room, and adds no method to T.
type As[T any, F Form[T]] [0]F
