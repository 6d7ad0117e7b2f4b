// Package text reads the project's files as lines, however they were saved.
package text

import (
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 128 << 20

// A File is decoded text, and a name for its errors.
type File struct {
	name, text string
}

// A Line is the text of one line, without the space around it.
type Line struct {
	Number int // counting from 1
	Text   string
	Raw    string // with the space
}

// Load opens the file at path and parses it with read.
func Load[T any](path string, read func(r io.Reader, name string) (T, error)) (result T, err error) {
	f, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer f.Close()
	return read(f, path)
}

// Read decodes UTF-8, or UTF-16 with a byte order mark. It refuses binary
// data, and more than MaxBytes.
func Read(r io.Reader, name string) (*File, error) {
	tooLarge := fmt.Errorf("%s: the file is larger than the limit of %d MiB", name, MaxBytes>>20)
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, tooLarge
		}
	}
	// Chunks keep an endless stream from needing twice the limit in memory.
	const chunkBytes = 1 << 20
	var chunks []io.Reader
	size := 0
	for {
		var chunk strings.Builder
		chunk.Grow(min(size, chunkBytes))
		n, err := io.CopyN(&chunk, r, chunkBytes)
		if size += int(n); size > MaxBytes {
			return nil, tooLarge
		}
		chunks = append(chunks, strings.NewReader(chunk.String()))
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	var decoded strings.Builder
	decoded.Grow(size)
	decoder := transform.NewReader(io.MultiReader(chunks...), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	if _, err := io.CopyN(&decoded, decoder, MaxBytes+1); err == nil {
		return nil, tooLarge // some bytes grow as they are decoded
	} else if err != io.EOF {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	f := &File{name, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decoded.String())}
	if at := strings.IndexByte(f.text, 0); at >= 0 {
		return nil, f.Errorf(1+strings.Count(f.text[:at], "\n"), "this is binary data, not text; save the file as UTF-8")
	}
	return f, nil
}

// Len returns the number of bytes of text.
func (f *File) Len() int { return len(f.text) }

// Lines yields the lines that hold more than space and a // comment, without
// the comment.
func (f *File) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		number := 0
		for raw := range strings.SplitSeq(f.text, "\n") {
			number++
			raw, _, _ = strings.Cut(raw, "//")
			if trimmed := strings.TrimSpace(raw); trimmed != "" && !yield(Line{number, trimmed, raw}) {
				return
			}
		}
	}
}

// Head returns the first n of Lines. Those past the end are empty.
func (f *File) Head(n int) []Line {
	head := make([]Line, n)
	i := 0
	for head[i] = range f.Lines() {
		if i++; i == n {
			break
		}
	}
	return head
}

// After yields the Lines that follow the given line number.
func (f *File) After(number int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for line := range f.Lines() {
			if line.Number > number && !yield(line) {
				return
			}
		}
	}
}

// Errorf returns an error of the form "name:line: cause".
func (f *File) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", f.name, max(line, 1), fmt.Errorf(format, args...))
}
