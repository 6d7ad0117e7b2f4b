package recording

import (
	"cmp"
	"encoding/binary"
)

// A row is an actor at one moment.
type row struct {
	id      uint32
	columns columns
}

// columns are an actor's cell, colour, pose, depth in its pile and kind.
type columns [5]uint32

const cell, pileDepth = 0, 3

func byID(a, b row) int { return cmp.Compare(a.id, b.id) }

// changes are how one moment's actors differ from those of the one before.
type changes struct {
	gone    []row
	changed []row // with what to add to each column, which for a new actor is 0
}

// compare takes two lists in the order of their IDs.
func compare(old, now []row) (c changes) {
	for _, r := range now {
		for len(old) > 0 && old[0].id < r.id {
			c.gone, old = append(c.gone, old[0]), old[1:]
		}
		if len(old) > 0 && old[0].id == r.id {
			for i, was := range old[0].columns {
				r.columns[i] -= was
			}
			if old = old[1:]; r.columns == (columns{}) {
				continue
			}
		}
		c.changed = append(c.changed, r)
	}
	c.gone = append(c.gone, old...)
	return c
}

// appendTo appends the IDs that are gone and those that have changed, each list
// as the gaps between them, and then one column after another. Like values then
// stand together, and pack well.
func (c changes) appendTo(data []byte) []byte {
	for _, rows := range [][]row{c.gone, c.changed} {
		last := uint32(0)
		for _, r := range rows {
			data, last = binary.LittleEndian.AppendUint32(data, r.id-last), r.id
		}
	}
	for i := range len(columns{}) {
		for _, r := range c.changed {
			data = binary.LittleEndian.AppendUint32(data, r.columns[i])
		}
	}
	return data
}
