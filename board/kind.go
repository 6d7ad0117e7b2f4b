package board

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/builtin"
	"github.com/gridworld/gridworld/internal/text"
)

// A Kind tells boards about a type of actor. It takes over the name or the
// glyph of any built-in kind that has the same.
type Kind struct {
	Name  string             // for placements; the default is the [actor.Kind] of what New returns
	Glyph rune               // for pictures; 0 is none
	New   func() actor.Actor // returns a new actor at each call
}

// KindOf returns the kind whose actors are zero values of T, as in
// KindOf[Wanderer]('W').
func KindOf[T any, P interface {
	*T
	actor.Actor
}](glyph rune) Kind {
	return Kind{Name: actor.Kind(P(nil)), Glyph: glyph, New: func() actor.Actor { return P(new(T)) }}
}

// Builtins returns the kinds that every board knows: # Rock, * Flower, B Bug,
// C Critter, G PsychicGecko and o PsychicBean.
func Builtins() (kinds []Kind) {
	for _, k := range builtin.All() {
		kinds = append(kinds, Kind{Name: k.Name, Glyph: k.Glyph, New: k.New})
	}
	return kinds
}

const emptyGlyph = '.'

// A catalog is the built-in kinds and then the user's, indexed.
type catalog struct {
	all     []Kind
	byName  map[string]int32 // in lower case
	byGlyph map[rune]int32
	byType  map[string]int32 // by actor.Kind
	drawn   map[string]rune  // the glyphs chosen so far, by actor.Kind
}

// newCatalog indexes the kinds that are sound, and reports those that are not.
func newCatalog(own []Kind) (*catalog, error) {
	c := &catalog{byName: map[string]int32{}, byGlyph: map[rune]int32{}, byType: map[string]int32{}, drawn: map[string]rune{}}
	builtins := Builtins()
	var problems []error
	for _, k := range slices.Concat(builtins, own) {
		typ := ""
		if k.New != nil {
			typ = actor.Kind(k.New())
		}
		k.Name = cmp.Or(k.Name, typ)
		name := strings.ToLower(k.Name)
		switch {
		case typ == "":
			problems = append(problems, fmt.Errorf("kind %q needs a New that returns an actor", k.Name))
		case isSetting(name) || !isName(name):
			problems = append(problems, fmt.Errorf("kind %q needs another Name: one word that is not a setting", k.Name))
		case k.Glyph != 0 && (!unicode.IsGraphic(k.Glyph) || text.IsSeparator(k.Glyph) || k.Glyph == emptyGlyph || k.Glyph == '/'):
			problems = append(problems, fmt.Errorf("kind %s cannot have the glyph %q", k.Name, k.Glyph))
		case int(c.byName[name]) >= len(builtins):
			problems = append(problems, fmt.Errorf("two kinds have the name %s", k.Name))
		case int(c.byGlyph[k.Glyph]) >= len(builtins):
			problems = append(problems, fmt.Errorf("%s and %s both have the glyph %q", c.all[c.byGlyph[k.Glyph]].Name, k.Name, k.Glyph))
		default:
			c.add(k, typ)
		}
	}
	return c, errors.Join(problems...)
}

func (c *catalog) add(k Kind, typ string) {
	i, name := int32(len(c.all)), strings.ToLower(k.Name)
	if earlier, ok := c.byName[name]; ok && k.Glyph == 0 && c.byGlyph[c.all[earlier].Glyph] == earlier {
		k.Glyph = c.all[earlier].Glyph
	}
	c.all = append(c.all, k)
	c.byName[name], c.byType[typ] = i, i
	if k.Glyph != 0 {
		c.byGlyph[k.Glyph] = i
	}
}

func isName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return (unicode.IsLetter(first) || first == '_') && !strings.ContainsFunc(s, func(r rune) bool { return text.IsSeparator(r) || r == '/' })
}

func (c *catalog) names() (names []string) {
	for _, k := range c.all {
		if !slices.Contains(names, k.Name) {
			names = append(names, k.Name)
		}
	}
	return names
}

// glyphs returns every rune that a picture may hold.
func (c *catalog) glyphs() string {
	glyphs := []rune{emptyGlyph}
	for _, k := range c.all {
		if k.Glyph != 0 && !slices.Contains(glyphs, k.Glyph) {
			glyphs = append(glyphs, k.Glyph)
		}
	}
	return string(glyphs)
}

// nameOf returns the word that places an actor like a.
func (c *catalog) nameOf(a actor.Actor) string {
	if i, ok := c.byType[actor.Kind(a)]; ok {
		return c.all[i].Name
	}
	return actor.Kind(a)
}

// glyphOf returns the glyph of a's kind, or of a built-in kind that it embeds,
// or else its initial, if no kind has that.
func (c *catalog) glyphOf(a actor.Actor) rune {
	typ := actor.Kind(a)
	if _, ok := c.drawn[typ]; !ok {
		c.drawn[typ] = c.chooseGlyph(a)
	}
	return c.drawn[typ]
}

func (c *catalog) chooseGlyph(a actor.Actor) rune {
	for _, typ := range []string{actor.Kind(a), builtin.KindOf(a)} {
		// A built-in kind may have lost its glyph to one of the user's.
		if i, ok := c.byType[typ]; ok && c.all[i].Glyph != 0 && c.byGlyph[c.all[i].Glyph] == i {
			return c.all[i].Glyph
		}
	}
	initial, _ := utf8.DecodeRuneInString(actor.Kind(a))
	for _, glyph := range []rune{initial, unicode.ToLower(initial)} {
		if _, taken := c.byGlyph[glyph]; !taken {
			return glyph
		}
	}
	return '?'
}
