package study

import "github.com/gridworld/gridworld/internal/series"

// savedRecording is a Recording in a saved run.
type savedRecording struct {
	Steps    []int
	Columns  []series.Column
	Counting bool
}

func (s *savedRecording) From(r *Recording) error {
	*s = savedRecording{r.table.Steps, r.table.Columns, r.table.Counting}
	return r.clash
}

func (s *savedRecording) To(r *Recording) error {
	table := series.Table{Steps: s.Steps, Columns: s.Columns, Counting: s.Counting}
	if err := table.Check(); err != nil {
		return err
	}
	*r = Recording{table: table}
	return nil
}
