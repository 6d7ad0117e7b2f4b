//go:build !gridworld_export

package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gridworld/gridworld/internal/cli"
	"github.com/gridworld/gridworld/internal/params"
	"github.com/gridworld/gridworld/lab/internal/store"
	"github.com/gridworld/gridworld/study"
)

// A workFolder loads a job's runs from the folder of -work, and stores the new ones.
type workFolder[P any] struct {
	*job[P]
	folder    *store.Folder
	isTrusted bool            // so no stored run needs to be repeated
	checked   map[string]bool // the choices whose oldest run has been repeated
	noteStale sync.Once

	mu      sync.Mutex
	newRuns []int // that this job has stored
}

// A folderError is a failure of the folder, and not of a run. It ends the sweep.
type folderError struct{ error }

func (e folderError) Unwrap() error { return e.error }

func (j *job[P]) openFolder() (*workFolder[P], error) {
	folder, err := store.Open(j.work, j.origin.build)
	if err != nil {
		return nil, cli.BadInputf("cannot use the folder %s: %w", j.work, err)
	}
	return &workFolder[P]{job: j, folder: folder, isTrusted: j.reuse || j.unchecked || folder.IsEmpty(), checked: map[string]bool{}}, nil
}

// obtain returns a stored run, or else makes and stores it.
func (w *workFolder[P]) obtain(index int, run func() (*study.Recording, error)) (*study.Recording, error) {
	settings := w.settingsOf(index)
	recording, isStale := w.folder.Load(settings)
	if isStale {
		w.noteStale.Do(func() {
			if w.reuse {
				note("%s has runs from another build or other input files; they are used, as %s asks", w.work, w.spelled["reuse"])
			} else {
				note("%s has runs from another build or other input files; they are made again (%s would use them)", w.work, w.spelled["reuse"])
			}
		})
	}
	if recording != nil && (!isStale || w.reuse) {
		return recording, nil
	}
	recording, err := run()
	if err != nil {
		return nil, err
	}
	if err := w.folder.Store(settings, recording); err != nil {
		return nil, folderError{err}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.newRuns = append(w.newRuns, index)
	return recording, nil
}

// removeNewRuns deletes the runs that this job has stored. A nil folder has none.
func (w *workFolder[P]) removeNewRuns() error {
	if w == nil {
		return nil
	}
	for _, index := range w.newRuns {
		if err := w.folder.Remove(w.settingsOf(index)); err != nil {
			return err
		}
	}
	return nil
}

// check repeats some stored runs. If a result differs, the model depends on something that
// is not in its settings, and no stored run can be trusted.
func (w *workFolder[P]) check(ctx context.Context, sweep study.Sweep[P], first, end int) error {
	if w.isTrusted {
		return nil
	}
	if end-first == 1 { // so the sweep has not checked that runs can overlap
		sweep.Workers = 1
	}
	err := sweep.Verify(ctx, w.runsToRepeat(first, end), w.loadCurrent)
	different, ok := errors.AsType[*study.RepeatError](err)
	if !ok {
		return err
	}
	note("%s does not give the result that is stored in %s: %s\nall runs are made again; the model reads something that has changed, or uses randomness that is not the world's", w.describe(different.Index), w.work, different.Difference)
	w.isTrusted = true
	return w.folder.Invalidate()
}

// loadCurrent returns a stored run, or nil if it is missing or known to be stale.
func (w *workFolder[P]) loadCurrent(index int) *study.Recording {
	if recording, isStale := w.folder.Load(w.settingsOf(index)); !isStale {
		return recording
	}
	return nil
}

// runsToRepeat returns the oldest stored run of each choice that the runs from first up to
// end make, since that has had the most time to go stale.
func (w *workFolder[P]) runsToRepeat(first, end int) (indices []int) {
	numbered := w.numberedChoices()
	wanted := map[string]bool{"": !w.checked[""]}
	for point := first / w.runs; point*w.runs < end; point++ {
		for _, choice := range w.choicesOf(w.points[point], numbered) {
			wanted[choice] = !w.checked[choice]
		}
	}
	if !slices.Contains(slices.Collect(maps.Values(wanted)), true) {
		return nil
	}
	for _, index := range w.storedByAge(first, end) {
		choices := w.choicesOf(w.points[index/w.runs], numbered)
		if slices.ContainsFunc(choices, func(choice string) bool { return wanted[choice] }) && w.loadCurrent(index) != nil {
			indices = append(indices, index)
			for _, choice := range choices {
				wanted[choice], w.checked[choice] = false, true
			}
		}
	}
	return indices
}

// choicesOf lists the ways in which a point could choose a file for the set-up to read: by
// nothing, by all its strings together, or by those and one of the numbered fields. If a
// point has so many runs that one more costs little, each point is a choice of its own.
func (w *workFolder[P]) choicesOf(p P, numbered params.Fields[P]) []string {
	const manyRuns = 20
	if w.runs >= manyRuns {
		return []string{"", fmt.Sprintf("%q", w.fields.Values(p))}
	}
	var words []string
	for _, f := range w.fields {
		if f.Kind == params.String {
			words = append(words, f.Get(p))
		}
	}
	name := fmt.Sprintf("%q", words)
	choices := []string{"", name}
	for _, f := range numbered {
		choices = append(choices, name+f.Name+"="+f.Get(p))
	}
	return choices
}

// numberedChoices returns the bool and integer fields that have few enough values to stand
// for files, as a year or the number of a site may.
func (w *workFolder[P]) numberedChoices() (fields params.Fields[P]) {
	const maxValues = 20
	for _, f := range w.fields {
		if f.Kind != params.Int && f.Kind != params.Bool {
			continue
		}
		values := map[string]bool{}
		for i := 0; i < len(w.points) && len(values) <= maxValues; i++ {
			values[f.Get(w.points[i])] = true
		}
		if len(values) <= maxValues {
			fields = append(fields, f)
		}
	}
	return fields
}

// storedByAge returns the stored runs from first up to end, and a sample of those of other
// shards, with the oldest first.
func (w *workFolder[P]) storedByAge(first, end int) (indices []int) {
	storedAt, total := map[int]time.Time{}, len(w.points)*w.runs
	for index := range total {
		isOurs, isSampled := first <= index && index < end, w.shards > 1 && index%(1+total/10_000) == 0
		if !isOurs && !isSampled {
			continue
		}
		if at := w.folder.StoredAt(w.settingsOf(index)); !at.IsZero() {
			indices, storedAt[index] = append(indices, index), at
		}
	}
	slices.SortStableFunc(indices, func(a, b int) int { return storedAt[a].Compare(storedAt[b]) })
	return indices
}
