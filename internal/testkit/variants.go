package testkit

import (
	"encoding/binary"
	"regexp"
	"strings"
	"unicode/utf16"
)

// Variants returns a clean file again as people and their editors save it.
func Variants(clean string) map[string]string {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	wide := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + crlf)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	return map[string]string{
		"CRLF":                crlf,
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"byte order mark":     "\ufeff" + clean,
		"UTF-16":              wide(binary.LittleEndian),
		"UTF-16 big-endian":   wide(binary.BigEndian),
		"tabs":                strings.ReplaceAll(clean, " ", "\t"),
		"non-breaking spaces": strings.NewReplacer(" ", "\u00a0", "\n", "\u00a0\n").Replace(clean),
		"trailing spaces":     strings.ReplaceAll(clean, "\n", "  \t\n"),
		"indented":            "  " + strings.ReplaceAll(clean, "\n", "\n  "),
		"blank lines":         "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"no final newline":    strings.TrimSuffix(clean, "\n"),
		"title":               "My first one, week 3\n" + clean,
		"short title":         "Level 1\n\n" + clean,
		"heading":             "# Homework\n" + clean,
		"Latin-1 title":       "Caf\xe9 du coin\n" + clean,
		"upper-case words":    regexp.MustCompile(`\pL[a-z]{2,}`).ReplaceAllStringFunc(clean, strings.ToUpper),
	}
}
