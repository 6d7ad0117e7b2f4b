// Package store keeps runs on disk: finished ones in the folder of -work, and
// one under way in the file of -save. The exported fields of its structs are
// stored formats: add to them, and never rename one.
package store

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
)

// version is that of all the formats here.
const version = 1

var errDamaged = errors.New("the file is damaged or cut short")

// A file is the line "gridworld lab KIND VERSION", a value in gob, and the
// big-endian CRC-32 of both.
func heading(kind string) string { return "gridworld lab " + kind + " " }

func encode[T any](out io.Writer, kind string, value T) error {
	file := bytes.NewBufferString(heading(kind) + strconv.Itoa(version) + "\n")
	if err := gob.NewEncoder(file).Encode(value); err != nil {
		return err
	}
	_, err := out.Write(binary.BigEndian.AppendUint32(file.Bytes(), crc32.ChecksumIEEE(file.Bytes())))
	return err
}

func decode[T any](in io.Reader, kind string) (value T, err error) {
	var file bytes.Buffer
	if _, err := io.CopyN(&file, in, int64(len(heading(kind)))); err != nil && err != io.EOF {
		return value, err
	}
	if file.String() != heading(kind) {
		return value, fmt.Errorf("it is not a file that a model's -%s wrote", kind)
	}
	if _, err := file.ReadFrom(in); err != nil {
		return value, err
	}
	number, body, _ := bytes.Cut(file.Bytes()[len(heading(kind)):], []byte("\n"))
	if found, err := strconv.Atoi(string(number)); err == nil && found > version {
		return value, errLater(found)
	}
	end := file.Len() - crc32.Size
	if len(body) < crc32.Size || binary.BigEndian.Uint32(file.Bytes()[end:]) != crc32.ChecksumIEEE(file.Bytes()[:end]) {
		return value, errDamaged
	}
	if gob.NewDecoder(bytes.NewReader(body)).Decode(&value) != nil {
		return value, errDamaged
	}
	return value, nil
}

func errLater(found int) error {
	return fmt.Errorf("it has format version %d, and this program reads up to %d; build it with a later GridWorld", found, version)
}
