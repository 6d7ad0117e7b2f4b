package lab

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/params"
	"github.com/gridworld/gridworld/lab/internal/store"
)

const saveInterval = time.Minute

// A saver writes the file of -save. A save that fails does not end the run, as
// a later one may succeed.
type saver struct {
	settings store.Settings
	replace  func(write func(io.Writer) error) error
	last     time.Time
	err      error // of the latest save
}

func (s *single[P]) openSaver() error {
	if s.save == "" {
		return nil
	}
	if s.save == "-" {
		return errors.New("-save needs a file, as it writes many times")
	}
	replace, err := s.files.Checkpoint(s.save, s.resume)
	s.saver = &saver{settings: s.stored(), replace: replace, last: time.Now()}
	return err
}

func (s *saver) isDue() bool { return time.Since(s.last) >= saveInterval }

func (s *saver) save(w *actor.World, run *store.Run) {
	var world bytes.Buffer
	if s.err = w.Save(&world); s.err == nil {
		s.err = s.replace((&store.Checkpoint{Settings: s.settings, Run: *run, World: world.Bytes()}).Write)
	}
	if s.err != nil {
		s.err = fmt.Errorf("step %d was not saved: %w", w.Steps(), s.err)
	}
	s.last = time.Now()
}

func (s *saver) failure() error {
	if s == nil {
		return nil
	}
	return s.err
}

// readResumed reads the file of -resume, and takes from it each setting that is
// not on the command line.
func (j *job[P]) readResumed() (err error) {
	if j.resume == "" {
		return nil
	}
	in := os.Stdin
	if j.resume != "-" {
		if in, err = os.Open(j.resume); err != nil {
			return err.(*fs.PathError).Err
		}
		defer in.Close()
	}
	if j.resumed, err = store.ReadCheckpoint(in); err != nil {
		return err
	}
	saved := j.resumed.Settings
	for _, f := range saved.Fields {
		field, found := j.fields.Find(f.Flag)
		if !found || field.Set(new(P), f.Values[0]) != nil {
			return store.ErrOtherModel
		}
		if !j.given[f.Flag] {
			j.lists[f.Flag] = params.Item(f.Values[0])
		}
	}
	if _, err := j.paramsOf(saved.Preset); err != nil {
		return store.ErrOtherModel
	}
	adopt(j.request, j.presetFlag, &j.preset, saved.Preset)
	adopt(j.request, "seed", &j.seed, saved.Seed)
	adopt(j.request, "steps", &j.steps, saved.Steps)
	adopt(j.request, "every", &j.every, saved.Every)
	adopt(j.request, "last-only", &j.lastOnly, saved.LastOnly)
	j.keepsActors = j.keepsActors || saved.Actors
	return nil
}

func adopt[T any](r *request, flag string, setting *T, saved T) {
	if !r.given[flag] {
		*setting = saved
	}
}

// restore puts the resumed run into a scene that is fresh from the set-up.
func (s *single[P]) restore() error {
	if s.resumed == nil {
		return nil
	}
	wanted := s.stored()
	wanted.Steps = s.resumed.Settings.Steps // which alone may change
	if err := s.resumed.Settings.Serve(wanted); err != nil {
		return err
	}
	w := s.scene.World
	start := w.Steps()
	if err := w.Restore(bytes.NewReader(s.resumed.World)); err != nil {
		return err
	}
	if s.run, s.left = s.resumed.Run, s.steps-(w.Steps()-start); s.left < 0 {
		return fmt.Errorf("it is at step %d, which is past -steps %d", w.Steps()-start, s.steps)
	}
	return nil
}
