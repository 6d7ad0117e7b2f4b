// Package tabular turns values into the cells and columns of CSV tables, for
// study and lab.
package tabular

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// Text returns s, with a ' before it if a spreadsheet would run it as a formula.
func Text(s string) string {
	if start := strings.TrimLeft(s, " "); start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0 {
		return "'" + s
	}
	return s
}

// Number returns the shortest digits that mean x.
func Number(x float64) string { return string(AppendNumber(nil, x)) }

// AppendNumber appends [Number] to a row.
func AppendNumber(row []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsInf(x, 0):
		return append(row, Text(strings.TrimPrefix(fmt.Sprint(x), "+"))...)
	case size < 1e-6 || size >= 1e15:
		return strconv.AppendFloat(row, x, 'g', -1, 64)
	case x == math.Trunc(x):
		return strconv.AppendInt(row, int64(x), 10)
	}
	return strconv.AppendFloat(row, x, 'f', -1, 64)
}

// NumberOrGap is [Number], but empty for NaN.
func NumberOrGap(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return Number(x)
}

var (
	closure = regexp.MustCompile(`\.func\d+|-fm$`)
	address = regexp.MustCompile(`\b0x[0-9a-f]{4,}`)
)

// Cell returns the cell for any value: empty for nil, and a function's name for
// a function. If all it could show is an address, the cell is empty and not ok.
func Cell(v reflect.Value) (cell string, ok bool) {
	for v.IsValid() && (v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer && !describesItself(v.Type())) {
		v = v.Elem()
	}
	if !v.IsValid() {
		return "", true
	}
	text := fmt.Sprint(v)
	if _, err := strconv.ParseFloat(text, 64); err == nil && (v.CanInt() || v.CanFloat() && !math.IsInf(v.Float(), 0)) {
		return text, true
	}
	switch kind := v.Kind(); {
	case kind == reflect.String || describesItself(v.Type()):
	case kind == reflect.Func && v.IsNil():
		return "", true
	case kind == reflect.Func:
		name := runtime.FuncForPC(v.Pointer()).Name()
		if closure.MatchString(name) {
			return "", false
		}
		text = name[strings.LastIndex(name, "/")+1:]
	case address.MatchString(text):
		return "", false
	case kind == reflect.Struct: // as a strategy in an interface is, whose type is what matters
		text = fmt.Sprintf("%s%+v", v.Type().Name(), v)
	}
	return Text(text), true
}

func describesItself(typ reflect.Type) bool {
	return typ.Implements(reflect.TypeFor[fmt.Stringer]()) || typ.Implements(reflect.TypeFor[error]())
}
