package actor

import (
	"iter"
	"math/bits"
)

// A bitset is a set of cells, one bit each.
type bitset []uint64

func newBitset(n int) bitset { return make(bitset, (n+63)/64) }

func (s bitset) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

func (s bitset) set(i int) { s[i>>6] |= 1 << (i & 63) }

func (s bitset) setIf(i int, cond bool) { s[i>>6] |= uint64(oneIf(cond)) << (i & 63) }

func (s bitset) clear(i int) { s[i>>6] &^= 1 << (i & 63) }

// all yields the members in ascending order.
func (s bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 | bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
