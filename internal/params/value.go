package params

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/gridworld/gridworld/internal/text"
)

// A Kind is a sort of value that a user can type.
type Kind string

// The kinds. Int includes the unsigned types.
const (
	Int    Kind = "int"
	Float  Kind = "float"
	Bool   Kind = "bool"
	String Kind = "string"
)

// KindOf returns the kind of a type, or "" if it has none.
func KindOf(typ reflect.Type) Kind {
	switch v := reflect.Zero(typ); {
	case v.CanInt() || v.CanUint():
		return Int
	case v.CanFloat():
		return Float
	case v.Kind() == reflect.Bool:
		return Bool
	case v.Kind() == reflect.String:
		return String
	}
	return ""
}

// Text spells v, whose type has a [Kind], so that [Set] reads it back exactly.
func Text(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		format := byte('f')
		if size := math.Abs(v.Float()); size < 1e-6 || size >= 1e15 {
			format = 'g'
		}
		return strconv.FormatFloat(v.Float(), format, -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	return v.String()
}

// Set gives v, which is settable and has a [Kind], the value that s spells, or
// else leaves it alone. Whole numbers are decimal unless they begin with 0x,
// and NaN is refused.
func Set(v reflect.Value, s string) error {
	if v.Kind() == reflect.String {
		v.SetString(s)
		return nil
	}
	s = strings.TrimSpace(s)
	base := 10
	if strings.Contains(strings.ToLower(s), "0x") {
		base = 0
	}
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(s, base, v.Type().Bits())
		if err != nil {
			return explain(err, s, v, "a whole number")
		}
		v.SetInt(n)
	case v.CanUint():
		n, err := strconv.ParseUint(s, base, v.Type().Bits())
		if err != nil {
			return explain(err, s, v, "a whole number of 0 or more")
		}
		v.SetUint(n)
	case v.CanFloat():
		x, err := strconv.ParseFloat(s, v.Type().Bits())
		if err != nil || math.IsNaN(x) {
			return explain(err, s, v, "a number")
		}
		v.SetFloat(x)
	default:
		b, err := strconv.ParseBool(s)
		if err != nil {
			return explain(err, s, v, "true or false")
		}
		v.SetBool(b)
	}
	return nil
}

func explain(err error, s string, v reflect.Value, wanted string) error {
	if errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf("%s does not fit the type %v", text.Quote(s), v.Kind())
	}
	return fmt.Errorf("%s is not %s", text.Quote(s), wanted)
}

// compare orders two valid numbers as values of a type.
func compare(typ reflect.Type, first, second string) int {
	a, b := reflect.New(typ).Elem(), reflect.New(typ).Elem()
	Set(a, first)
	Set(b, second)
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	}
	return cmp.Compare(a.Float(), b.Float())
}
