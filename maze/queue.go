package maze

// A queue hands out nodes in ascending order of bucket, and the newest first
// within one. Estimates only ever grow, and by small amounts, so buckets do a
// heap's job in constant time. Taking the newest first runs straight for the
// goal when many paths tie.
type queue struct {
	heads   []int32 // by bucket: the newest entry, or 0
	entries []entry // entry 0 ends every list
	current int     // no earlier bucket has anything in it
}

type entry struct{ node, next int32 }

func (q *queue) reset() {
	q.heads, q.entries, q.current = q.heads[:0], append(q.entries[:0], entry{}), 0
}

func (q *queue) push(node int32, bucket int) {
	if bucket >= len(q.heads) {
		q.grow(bucket)
	}
	q.entries = append(q.entries, entry{node, q.heads[bucket]})
	q.heads[bucket] = int32(len(q.entries) - 1)
}

// grow adds empty buckets up to a little past the one given.
func (q *queue) grow(bucket int) {
	for len(q.heads) < bucket+16 {
		q.heads = append(q.heads, 0)
	}
}

// pop returns the next node of the buckets before limit, if there is one.
func (q *queue) pop(limit int) (node int32, ok bool) {
	for limit = min(limit, len(q.heads)); q.current < limit; q.current++ {
		if head := q.heads[q.current]; head != 0 {
			q.heads[q.current] = q.entries[head].next
			return q.entries[head].node, true
		}
	}
	return 0, false
}
