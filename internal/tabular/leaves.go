package tabular

import (
	"reflect"
	"slices"
)

// A Leaf is a field of a struct, or of a struct within it, that has a column.
type Leaf struct {
	Name  string // as Wolves.Gain
	Type  reflect.Type
	index []int
}

// Leaves lists the exported fields of a struct. A field that is a struct, or a
// pointer to one, gives way to its own leaves if opens says so and it has any.
func Leaves(typ reflect.Type, opens func(reflect.Type) bool) []Leaf {
	return leavesOf(pointee(typ), opens, nil)
}

func leavesOf(typ reflect.Type, opens func(reflect.Type) bool, within []reflect.Type) (leaves []Leaf) {
	if typ.Kind() != reflect.Struct || slices.Contains(within, typ) {
		return nil
	}
	for _, f := range reflect.VisibleFields(typ) {
		if !f.IsExported() || f.Anonymous && pointee(f.Type).Kind() == reflect.Struct {
			continue
		}
		var inner []Leaf
		if opens(f.Type) {
			inner = leavesOf(pointee(f.Type), opens, append(within, typ))
		}
		if len(inner) == 0 {
			leaves = append(leaves, Leaf{f.Name, f.Type, f.Index})
		}
		for _, leaf := range inner {
			leaves = append(leaves, Leaf{f.Name + "." + leaf.Name, leaf.Type, slices.Concat(f.Index, leaf.index)})
		}
	}
	return leaves
}

// In returns the leaf of a struct, or the zero Value behind a nil pointer. The
// zero Leaf is the whole value.
func (l Leaf) In(v reflect.Value) reflect.Value {
	if l.index == nil {
		return v
	}
	if v = reflect.Indirect(v); v.IsValid() {
		v, _ = v.FieldByIndexErr(l.index)
	}
	return v
}

// Parameters returns the columns for a type of parameter. A struct has one for
// each leaf, where a type with a String method is a leaf, and any other type has
// the column param.
func Parameters(typ reflect.Type) []Leaf {
	leaves := Leaves(typ, func(field reflect.Type) bool { return !describesItself(field) })
	if typ := pointee(typ); len(leaves) > 0 || typ.Kind() == reflect.Struct && typ.NumField() == 0 {
		return leaves
	}
	return []Leaf{{Name: "param", Type: typ}}
}

func pointee(typ reflect.Type) reflect.Type {
	if typ.Kind() == reflect.Pointer {
		return typ.Elem()
	}
	return typ
}
