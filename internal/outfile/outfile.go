// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A File is written beside its destination, and takes its place at Commit.
type File struct {
	buffer *bufio.Writer
	name   string // as the user gave it
	target string // with links followed
	file   *os.File
	direct bool // a device, a pipe or one of our own streams, which cannot be replaced
}

// Write makes the file at path from what write writes.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := f.Fill(write); err != nil {
		return err
	}
	return f.Commit()
}

// Create begins a file. The caller must call Discard, even after Commit.
func Create(path string) (_ *File, err error) {
	f := &File{name: path, target: path}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.target = target
	} else if target, err := os.Readlink(path); err == nil { // a link to a file not yet made
		if f.target = target; !filepath.IsAbs(target) {
			f.target = filepath.Join(filepath.Dir(path), target)
		}
	}
	info, statErr := os.Stat(path)
	if f.direct = statErr == nil && (!info.Mode().IsRegular() || isOwnStream(info)); f.direct {
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	} else {
		temp := filepath.Join(filepath.Dir(f.target), ".gridworld-"+rand.Text()[:10]+".tmp")
		f.file, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("cannot write %s: the folder %s does not exist", path, filepath.Dir(path))
	case err != nil:
		return nil, f.explain(err)
	case statErr == nil && !f.direct:
		f.file.Chmod(info.Mode().Perm()) // some file systems have no modes to keep
	}
	f.buffer = bufio.NewWriter(f.file)
	return f, nil
}

// isOwnStream reports whether standard output or error is redirected to a file.
func isOwnStream(file fs.FileInfo) bool {
	return slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		info, err := stream.Stat()
		return err == nil && os.SameFile(info, file)
	})
}

// Fill calls write, and gets all that it wrote onto the disk.
func (f *File) Fill(write func(io.Writer) error) error {
	err := write(f.buffer)
	if err == nil {
		err = f.buffer.Flush()
	}
	if err == nil && !f.direct {
		err = f.file.Sync()
	}
	if err == nil {
		err = f.file.Close()
	}
	return f.explain(err)
}

// Commit puts a filled file in its place.
func (f *File) Commit() error {
	if f.direct {
		return nil
	}
	return f.explain(os.Rename(f.file.Name(), f.target))
}

// Discard removes a file that was not committed.
func (f *File) Discard() {
	f.file.Close()
	if !f.direct {
		os.Remove(f.file.Name())
	}
}

// explain names the user's file in an error, in place of the temporary one.
func (f *File) explain(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", f.name, path.Err)
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", f.name, link.Err)
	}
	return err
}
