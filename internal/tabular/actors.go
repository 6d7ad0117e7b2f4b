package tabular

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gridworld/gridworld/actor"
)

// Actors is a table with a row for each actor at some steps. Its exported
// fields are stored in files: add to them, and never rename one.
type Actors struct {
	Fields []string // the columns after the fixed ones, in the order first seen
	Rows   []byte   // CSV, where a row lacks the fields first seen after it

	kinds map[reflect.Type][]actorField
}

type actorField struct {
	Leaf
	column int // among the Fields
}

func fixedColumns() []string { return []string{"step", "id", "kind", "row", "col", "direction", "tag"} }

// Add adds a row for each actor of w, in order of ID.
func (t *Actors) Add(w *actor.World) {
	buffer := bytes.NewBuffer(t.Rows)
	out := csv.NewWriter(buffer)
	byID := func(a, b actor.Actor) int { return cmp.Compare(actor.ID(a), actor.ID(b)) }
	var row []string
	for _, a := range slices.SortedFunc(actor.All[actor.Actor](w), byID) {
		fields := t.fieldsOf(reflect.TypeOf(a))
		row = append(row[:0], strconv.Itoa(w.Steps()), idCell(a), actor.Kind(a),
			strconv.Itoa(a.Location().Row), strconv.Itoa(a.Location().Col), strconv.Itoa(int(a.Direction())), tagCell(a))
		fixed := len(row)
		row = append(row, make([]string, len(t.Fields))...)
		for _, f := range fields {
			row[fixed+f.column] = fieldCell(f.In(reflect.ValueOf(a)))
		}
		out.Write(row)
	}
	out.Flush()
	t.Rows = buffer.Bytes()
}

// fieldsOf returns the fields of a kind that fit a cell. It follows no pointer,
// as that leads to what actors share.
func (t *Actors) fieldsOf(kind reflect.Type) []actorField {
	fields, known := t.kinds[kind]
	if known {
		return fields
	}
	opens := func(typ reflect.Type) bool { return typ.Kind() == reflect.Struct }
	for _, leaf := range Leaves(kind, opens) {
		zero := reflect.Zero(leaf.Type)
		if zero.CanInt() || zero.CanUint() || zero.CanFloat() || zero.Kind() == reflect.Bool || zero.Kind() == reflect.String ||
			zero.Kind() == reflect.Struct && describesItself(leaf.Type) || leaf.Type.Implements(reflect.TypeFor[actor.Actor]()) {
			fields = append(fields, actorField{leaf, t.column(leaf.Name)})
		}
	}
	if t.kinds == nil {
		t.kinds = map[reflect.Type][]actorField{}
	}
	t.kinds[kind] = fields
	return fields
}

func (t *Actors) column(name string) int {
	if !slices.Contains(t.Fields, name) {
		t.Fields = append(t.Fields, name)
	}
	return slices.Index(t.Fields, name)
}

func idCell(a actor.Actor) string { return strconv.FormatInt(int64(actor.ID(a)), 10) }

func tagCell(a actor.Actor) string {
	if tagged, ok := a.(interface{ Tag() uint8 }); ok {
		return strconv.Itoa(int(tagged.Tag()))
	}
	return "" // hidden by a field or method of the actor's own
}

func fieldCell(v reflect.Value) string {
	switch {
	case !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil():
		return ""
	case v.Kind() == reflect.Interface:
		return fieldCell(v.Elem())
	case v.Kind() == reflect.Pointer:
		return idCell(v.Interface().(actor.Actor))
	case v.Kind() == reflect.Float64 && !describesItself(v.Type()):
		return NumberOrGap(v.Float())
	}
	cell, _ := Cell(v)
	return cell
}

// Join writes the rows of a run's table, each after the prefix and with its
// fields in t's columns, to which it adds the run's.
func (t *Actors) Join(out *csv.Writer, prefix []string, run *Actors) error {
	fixed := len(fixedColumns())
	places := make([]int, len(run.Fields))
	for i, name := range run.Fields {
		places[i] = len(prefix) + fixed + t.column(name)
	}
	row := make([]string, len(prefix)+fixed+len(t.Fields))
	return eachRow(bytes.NewReader(run.Rows), func(cells []string) error {
		if len(cells) < fixed || len(cells) > fixed+len(places) {
			return csv.ErrFieldCount
		}
		clear(row)
		copy(row[copy(row, prefix):], cells[:fixed])
		for i, cell := range cells[fixed:] {
			row[places[i]] = cell
		}
		return out.Write(row)
	})
}

// WriteCSV writes the headings, after those of a prefix, and then the rows,
// filled out to the full width. A field that has the name of an earlier column,
// in any case, is headed as actor.Name.
func (t *Actors) WriteCSV(out io.Writer, prefix []string, rows io.Reader) error {
	taken := slices.Concat(prefix, fixedColumns())
	row := slices.Clone(taken)
	for _, name := range t.Fields {
		if slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }) {
			name = "actor." + name
		}
		row = append(row, name)
	}
	table := csv.NewWriter(out)
	table.Write(row)
	err := eachRow(rows, func(cells []string) error {
		clear(row[copy(row, cells):])
		return table.Write(row)
	})
	table.Flush()
	return cmp.Or(err, table.Error())
}

func eachRow(rows io.Reader, use func(cells []string) error) error {
	in := csv.NewReader(rows)
	in.FieldsPerRecord, in.ReuseRecord = -1, true
	for {
		cells, err := in.Read()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = use(cells)
		}
		if err != nil {
			return err
		}
	}
}
