package view

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/hue"
	"github.com/gridworld/gridworld/render"
)

// An inspection is what the page shows of one actor.
type inspection struct {
	Kind      string        `json:"kind"`
	Row       int           `json:"row"`
	Col       int           `json:"col"`
	Direction int           `json:"direction"`
	Color     string        `json:"color"`
	Sprite    render.Sprite `json:"sprite"`
	Fields    [][2]string   `json:"fields"` // name and value
}

func inspect(a actor.Actor) *inspection {
	loc := a.Location()
	in := &inspection{actor.Kind(a), loc.Row, loc.Col, int(a.Direction()), hue.Hex(hue.Shown(a.Color())), render.SpriteOf(a), nil}
	for _, field := range exportedFields(reflect.Indirect(reflect.ValueOf(a))) {
		in.Fields = append(in.Fields, [2]string{field.name, brief(field.value, 3)})
	}
	return in
}

type field struct {
	name  string
	value reflect.Value
}

func exportedFields(v reflect.Value) (fields []field) {
	for _, f := range reflect.VisibleFields(v.Type()) {
		// The fields of an embedded struct are listed in its place.
		flattened := f.Anonymous && (f.Type.Kind() == reflect.Struct || f.Type.Kind() == reflect.Pointer)
		if value, err := v.FieldByIndexErr(f.Index); err == nil && f.IsExported() && !flattened {
			fields = append(fields, field{f.Name, value})
		}
	}
	return fields
}

// brief prints a value that may be huge or may hold itself, as fmt cannot.
func brief(v reflect.Value, depth int) string {
	const mostItems, mostRunes = 8, 200
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil() {
		return "nil"
	}
	if a, ok := reflect.TypeAssert[actor.Actor](v); ok {
		return fmt.Sprintf("%s #%d", actor.Kind(a), actor.ID(a))
	}
	_, prints := reflect.TypeAssert[fmt.Stringer](v)
	_, fails := reflect.TypeAssert[error](v)
	var items []string
	switch kind := v.Kind(); {
	case prints || fails || !slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Struct, reflect.Slice, reflect.Array, reflect.Map}, kind):
		return fmt.Sprintf("%.*s", mostRunes, fmt.Sprint(v))
	case depth == 0:
		return "…"
	case kind == reflect.Pointer:
		return brief(v.Elem(), depth-1)
	case kind == reflect.Struct:
		for _, f := range exportedFields(v) {
			items = append(items, f.name+": "+brief(f.value, depth-1))
		}
		return "{" + strings.Join(items, ", ") + "}"
	case kind == reflect.Map && v.Len() > mostItems:
		return fmt.Sprintf("%d entries", v.Len())
	case kind == reflect.Map:
		for key, value := range v.Seq2() {
			items = append(items, brief(key, depth-1)+": "+brief(value, depth-1))
		}
		return "{" + strings.Join(slices.Sorted(slices.Values(items)), ", ") + "}"
	}
	for i := range min(v.Len(), mostItems) {
		items = append(items, brief(v.Index(i), depth-1))
	}
	if v.Len() > mostItems {
		items = append(items, fmt.Sprintf("… %d in all", v.Len()))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
