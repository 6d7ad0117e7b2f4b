package params

import (
	"regexp"
	"strings"
)

// Flags returns the flags that give every field its value in p, quoted for a
// shell, as "-side 100 -wrap=true".
func (fields Fields[P]) Flags(p P) string {
	flags := make([]string, len(fields))
	for i, f := range fields {
		flags[i] = f.Arg(f.Get(p))
	}
	return strings.Join(flags, " ")
}

// Arg returns the flag that gives the parameter a value, or a list of them,
// quoted for a shell.
func (s Spec) Arg(values ...string) string {
	items := make([]string, len(values))
	for i, value := range values {
		if items[i] = value; strings.ContainsAny(value, ",\"\r\n") { // as in CSV
			items[i] = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
		}
	}
	list := strings.Join(items, ",")
	if s.Kind == Bool {
		return "-" + s.Flag + "=" + list
	}
	return "-" + s.Flag + " " + ShellWord(list)
}

var plainWord = regexp.MustCompile(`^[\w.,:/+-]+$`)

// ShellWord quotes s, if a POSIX shell would need that.
func ShellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
