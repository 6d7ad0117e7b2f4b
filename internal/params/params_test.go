package params_test

import (
	"testing"

	"github.com/gridworld/gridworld/internal/params"
	. "github.com/gridworld/gridworld/internal/testkit"
)

type shared struct {
	Side int `help:"cells along an edge" min:"010" max:"500"`
}

type plan struct {
	shared
	SheepBreeding float32 `min:"0" max:"0.1"`
	MaxHP         uint8   `min:"1"`
	NPCsWrap      bool
	Label         string
	private       func()
}

func TestFieldsAreDescribed(t *testing.T) {
	fields := Must(params.Of[plan]())
	Equal(t, "the first", fields[0].Spec, params.Spec{Name: "Side", Flag: "side", Help: "cells along an edge", Kind: params.Int, Min: "10", Max: "500"})
	p := plan{shared{20}, 0.1, 3, true, "it's 1,2", nil}
	Equal(t, "flags", fields.Flags(p), `-side 20 -sheep-breeding 0.1 -max-hp 3 -npcs-wrap=true -label '"it'\''s 1,2"'`)
	OK(t, fields.Check(p))
	Fails(t, fields.Check(plan{}), "parameter Side: 0 is outside the limits: it must be from 10 to 500")
}

func TestAFieldIsSetFromTextOrLeftAlone(t *testing.T) {
	fields := Must(params.Of[plan]())
	for _, c := range []struct{ field, text, want, fails string }{
		{"side", "010", "10", ""},
		{"Side", " 0x20 ", "32", ""},
		{"side", "501", "0", "from 10 to 500"},
		{"side", "12.5", "0", `"12.5" is not a whole number`},
		{"sheep-breeding", "0.1", "0.1", ""},
		{"sheep-breeding", "NaN", "0", "not a number"},
		{"max-hp", "256", "0", "from 0 to 255"},
		{"max-hp", "0", "0", "at least 1"},
		{"npcs-wrap", "yes", "false", "not true or false"},
		{"label", " a ", " a ", ""},
	} {
		var p plan
		f, _ := fields.Find(c.field)
		if err := f.Set(&p, c.text); c.fails == "" {
			OK(t, err)
		} else {
			Fails(t, err, c.fails)
		}
		Equal(t, c.field+" after "+c.text, f.Get(p), c.want)
	}
}

func errorOf[P any]() error {
	_, err := params.Of[P]()
	return err
}

func TestAnUnfitStructIsRefused(t *testing.T) {
	Fails(t, errorOf[int](), "must be a struct")
	Fails(t, errorOf[struct{ Rates []int }](), "parameter Rates: []int is not a number")
	Fails(t, errorOf[struct{ *shared }](), "embed the struct itself")
	Fails(t, errorOf[struct{ MaxHP, MaxHp int }](), "both be the flag -max-hp")
	Fails(t, errorOf[struct {
		N int `min:"0.5"`
	}](), "parameter N: its min", "not a whole number")
	Fails(t, errorOf[struct {
		N int `min:"10" max:"9"`
	}](), "above its max")
	Fails(t, errorOf[struct {
		S string `max:"9"`
	}](), "only a number")
}
