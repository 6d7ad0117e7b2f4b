package frame

import (
	"reflect"
	"slices"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/colors"
	"github.com/gridworld/gridworld/render"
	"github.com/gridworld/gridworld/view/internal/inspect"
)

// A Mark points an actor out.
type Mark struct {
	Actor uint32 `json:"actor"`
	Kind  string `json:"kind"`
	Row   int    `json:"row"`
	Col   int    `json:"col"`
}

// MarkOf returns the mark of an actor.
func MarkOf(a actor.Actor) Mark {
	loc := a.Location()
	return Mark{ID(a), actor.Kind(a), loc.Row, loc.Col}
}

// An Inspection is what the inspector shows of one actor.
type Inspection struct {
	Mark
	Direction int              `json:"direction"`
	Color     string           `json:"color"`
	Sprite    render.Sprite    `json:"sprite"`
	Tag       uint8            `json:"tag"`
	Text      string           `json:"text"` // from its own String method
	Values    []inspect.Value  `json:"values"`
	Methods   []inspect.Method `json:"methods"`
	Pile      []Mark           `json:"pile"`   // top first, or nil if it is alone
	Script    *Script          `json:"script"` // nil unless it is in one
}

func inspectActor(w *actor.World, a actor.Actor, palette Palette) *Inspection {
	in := &Inspection{
		Mark: MarkOf(a), Direction: int(a.Direction()), Color: colors.Hex(palette.colorOf(a)),
		Sprite: render.SpriteOf(a), Tag: actor.Tag(a), Text: inspect.Text(a),
		Values: inspect.Values(a, nil), Methods: inspect.Methods(a), Script: scriptOf(actor.ScriptStack(a)),
	}
	if in.Script != nil { // which goes on only in a step
		in.Methods = slices.DeleteFunc(in.Methods, func(m inspect.Method) bool { return m.Name == "Act" })
	}
	if pile := slices.Collect(w.AllAt(a.Location())); len(pile) > 1 {
		for _, other := range pile {
			in.Pile = append(in.Pile, MarkOf(other))
		}
	}
	return in
}

// A Root is what the inspector shows of a pointer given to [actor.World.Keep].
type Root struct {
	Index  int             `json:"index"` // among those that are kept
	Kind   string          `json:"kind"`
	Text   string          `json:"text"`
	Values []inspect.Value `json:"values"`
}

// Roots leaves out the model's parameters, which have controls of their
// own, and an actor that was only kept to name its type.
func Roots(w *actor.World, paramsType reflect.Type) (roots []Root) {
	kept, _ := w.Kept()
	for i, root := range kept {
		if a, isActor := root.(actor.Actor); isActor && ID(a) == 0 {
			continue
		}
		if r := (Root{i, inspect.TypeName(root), inspect.Text(root), inspect.Values(root, paramsType)}); r.Text != "" || len(r.Values) > 0 {
			roots = append(roots, r)
		}
	}
	return roots
}
