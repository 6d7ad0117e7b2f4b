package actor

// A register gives each actor in a world a number, its slot. Slot 0 is nobody.
type register struct {
	pages
	slots []slot
	free  []int32 // slots to reuse

	voided bool // some ticket has been voided since the lanes were swept
}

// pages holds the actors by slot, so that growing never copies them.
type pages []*[pageLen]Actor

const pageLen = 1 << 8 // so that the low byte of a slot is its place on the page

// A slot is what a world needs to know of an actor without visiting it.
type slot struct {
	tenant uint32 // counts the actors that have left the slot
	kind   uint16
	tag    uint8
	acts   bool
}

// A ticket stands for an actor until that actor is removed.
type ticket struct {
	slot   int32
	tenant uint32
}

func newRegister() register {
	return register{pages: pages{new([pageLen]Actor)}, slots: make([]slot, 1, 16)}
}

// actor returns the actor in slot i, or nil.
func (p pages) actor(i int32) Actor { return p[uint32(i)/pageLen][uint8(i)] }

func (p pages) setActor(i int32, a Actor) { p[uint32(i)/pageLen][uint8(i)] = a }

// occupants yields each slot that is in use, and its actor.
func (r *register) occupants(yield func(int32, Actor) bool) {
	for i := range int32(len(r.slots)) {
		if a := r.actor(i); a != nil && !yield(i, a) {
			return
		}
	}
}

func (r *register) ticket(i int32) ticket { return ticket{i, r.slots[i].tenant} }

// isValid reports whether a ticket's actor is still there.
func (r *register) isValid(t ticket) bool { return r.slots[t.slot].tenant == t.tenant }

// claim takes a free slot. There must be one.
func (r *register) claim() int32 {
	last := len(r.free) - 1
	i := r.free[last]
	r.free = r.free[:last]
	return i
}

// extend adds a free slot.
func (r *register) extend() {
	if len(r.slots)%pageLen == 0 {
		r.pages = append(r.pages, new([pageLen]Actor))
	}
	r.free, r.slots = append(r.free, int32(len(r.slots))), append(r.slots, slot{})
}

// release frees a slot that is in no pile, and so voids its tickets.
func (r *register) release(i int32) {
	r.setActor(i, nil)
	r.slots[i].tenant++
	r.voided = true
	r.free = append(r.free, i)
}

// oneIf compiles without a branch, which matters where the outcome is a toss-up.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
