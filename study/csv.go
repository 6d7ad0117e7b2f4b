package study

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// WriteCSV writes the columns step, series and value, with a row for each
// value. Text that a spreadsheet would run as a formula gets a ' before it.
func (r *Recording) WriteCSV(out io.Writer) error {
	table := csv.NewWriter(out)
	table.Write(valueColumns())
	r.writeRows(table, nil)
	table.Flush()
	return table.Error() // which keeps the first error of any Write
}

// WriteCSV writes the columns run and seed, then the parameters, and then those
// of [Recording.WriteCSV]. A struct has a column for each exported field, and
// any other parameter has the column param.
func (results Results[P]) WriteCSV(out io.Writer) error {
	names, fields := paramColumns(reflect.TypeFor[P]())
	table := csv.NewWriter(out)
	table.Write(slices.Concat([]string{"run", "seed"}, names, valueColumns()))
	for _, result := range results {
		prefix := []string{strconv.Itoa(result.Index), strconv.FormatUint(result.Seed, 10)}
		params := reflect.ValueOf(&result.Params).Elem()
		for _, index := range fields {
			prefix = append(prefix, paramCell(params, index))
		}
		result.Recording.writeRows(table, prefix)
	}
	table.Flush()
	return table.Error()
}

func valueColumns() []string { return []string{"step", "series", "value"} }

func (r *Recording) writeRows(table *csv.Writer, prefix []string) {
	row := prefix
	for i, step := range r.steps {
		for _, name := range r.names {
			row = append(row[:len(prefix)], strconv.Itoa(step), textCell(name), numberCell(r.series[name][i]))
			table.Write(row)
		}
	}
}

// paramColumns returns the columns of a type of parameter, and their fields.
func paramColumns(typ reflect.Type) (names []string, fields [][]int) {
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if typ.Kind() == reflect.Struct {
		for _, f := range reflect.VisibleFields(typ) {
			if f.IsExported() && !(f.Anonymous && f.Type.Kind() == reflect.Struct) {
				names, fields = append(names, f.Name), append(fields, f.Index)
			}
		}
		if len(names) > 0 || typ.NumField() == 0 {
			return names, fields
		}
	}
	return []string{"param"}, [][]int{nil}
}

func paramCell(params reflect.Value, index []int) string {
	v := reflect.Indirect(params)
	if v.IsValid() && index != nil {
		v, _ = v.FieldByIndexErr(index)
	}
	for v.IsValid() && (v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer && !v.Type().Implements(reflect.TypeFor[fmt.Stringer]())) {
		v = v.Elem()
	}
	if !v.IsValid() {
		return "" // behind a nil pointer
	}
	text := fmt.Sprint(v)
	if _, err := strconv.ParseFloat(text, 64); err == nil && (v.CanInt() || v.CanFloat() && !math.IsInf(v.Float(), 0)) {
		return text
	}
	return textCell(text)
}

func numberCell(x float64) string {
	switch size := math.Abs(x); {
	case math.IsInf(x, 0):
		return textCell(strings.TrimPrefix(fmt.Sprint(x), "+"))
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func textCell(s string) string {
	if start := strings.TrimLeft(s, " "); start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0 {
		return "'" + s
	}
	return s
}
