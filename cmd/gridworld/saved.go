package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/text"
)

// A saved run is a line with its version, a gzip member that holds a recipe as a
// line of JSON and then the board file, and last the world.
const (
	savedHeading = "gridworld run %d\n"
	savedVersion = 1
)

// A recipe is all that a run is set up from.
type recipe struct {
	Title  string         `json:"title,omitempty"`
	Seed   uint64         `json:"seed,string"`
	Gecko  geckoRule      `json:"gecko"`
	Steps  *int           `json:"steps,omitempty"`  // as --steps gave it
	Counts bool           `json:"counts,omitempty"` // the world holds its counts so far
	Seen   map[uint64]int `json:"seen,omitempty"`   // of a meeting

	board []byte
}

func (r recipe) save(out io.Writer, w *actor.World) error {
	if _, err := fmt.Fprintf(out, savedHeading, savedVersion); err != nil {
		return err
	}
	member, _ := gzip.NewWriterLevel(out, gzip.BestSpeed)
	json.NewEncoder(member).Encode(r) // Close returns any error
	member.Write(r.board)
	if err := member.Close(); err != nil {
		return err
	}
	return w.Save(out)
}

// readRecipe reads a saved run up to its world.
func readRecipe(in *bufio.Reader) (r recipe, err error) {
	var version int
	heading, err := in.ReadSlice('\n')
	if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		return r, err
	}
	if _, err := fmt.Sscanf(string(heading), savedHeading, &version); err != nil || version < 1 {
		return r, errors.New("it is not a file from gridworld run --save")
	}
	if version > savedVersion {
		return r, fmt.Errorf("it has version %d, from a later gridworld; this one reads up to %d", version, savedVersion)
	}

	const most = text.MaxBytes + 1<<20
	var data []byte
	member, err := gzip.NewReader(in)
	if err == nil {
		member.Multistream(false)
		data, err = io.ReadAll(io.LimitReader(member, most))
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return r, errors.New("it is cut short")
	case len(data) == most:
		return r, errors.New("it is damaged: its board is larger than any can be")
	case err == nil:
		data, r.board, _ = bytes.Cut(data, []byte("\n"))
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return r, fmt.Errorf("it is damaged: %w", err)
	}
	return r, nil
}
