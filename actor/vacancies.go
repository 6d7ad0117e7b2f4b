package actor

// vacancies lists every empty cell once, for a world too crowded to find one
// by guessing. A cell that has been filled stays listed until it is drawn.
type vacancies struct {
	cells  []int32
	listed bitset
}

func (v *vacancies) add(cell int) {
	if !v.listed.has(cell) {
		v.listed.set(cell)
		v.cells = append(v.cells, int32(cell))
	}
}

// drawVacancy returns a random empty cell. There must be one.
func (w *World) drawVacancy() int {
	if w.vacancies == nil {
		w.needSurvey()
		w.vacancies = &vacancies{listed: newBitset(len(w.top))}
		for cell, i := range w.top {
			if i == 0 {
				w.vacancies.add(cell)
			}
		}
	}
	for v := w.vacancies; ; {
		i, last := w.source.Below(len(v.cells)), len(v.cells)-1
		cell := int(v.cells[i])
		if w.top[cell] == 0 {
			return cell
		}
		v.listed.clear(cell)
		v.cells[i] = v.cells[last]
		v.cells = v.cells[:last]
	}
}
