package cli

import (
	"io"
	"os"
	"strings"
)

// Content is what an output holds. It decides what the output may replace, so
// that a forgotten file name, as in "--gif board.txt", loses nothing.
type Content int

const (
	Text   Content = iota // CSV, which may replace any file
	Binary                // PNG, GIF, PDF or a saved run, which replace no text
	Markup                // HTML or SVG, which replace no text but markup
)

func (c Content) mayReplace(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return true // creating it will say what is wrong
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 1024))
	return c == Text || !isText(string(start)) || c == Markup && start[0] == '<'
}

func isText(start string) bool {
	isUTF16 := strings.HasPrefix(start, "\xff\xfe") || strings.HasPrefix(start, "\xfe\xff")
	isBinary := strings.HasPrefix(start, "%PDF-") || strings.ContainsAny(start, "\x00\x01\x02\x03\x04\x05\x06")
	return isUTF16 || start != "" && !isBinary
}
