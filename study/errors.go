package study

import "fmt"

// A RunError is the failure of one run of a sweep.
type RunError struct {
	Index  int
	Seed   uint64
	Params string // as %+v prints them
	Err    error
}

// Error names the run, its seed and parameters, and the cause.
func (e *RunError) Error() string {
	return fmt.Sprintf("run %d (seed %d, parameters %s): %v", e.Index, e.Seed, e.Params, e.Err)
}

// Unwrap returns the cause.
func (e *RunError) Unwrap() error { return e.Err }

// failures is an error that stays short when thousands of runs fail alike.
type failures []*RunError

func (f failures) err() error {
	if len(f) == 0 {
		return nil
	}
	return &f
}

func (f *failures) Error() string {
	if len(*f) == 1 {
		return (*f)[0].Error()
	}
	return fmt.Sprintf("%d runs failed; the first is %v", len(*f), (*f)[0])
}

func (f *failures) Unwrap() (errs []error) {
	for _, err := range *f {
		errs = append(errs, err)
	}
	return errs
}
