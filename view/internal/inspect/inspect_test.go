package inspect_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/grid"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/stack"
	"github.com/gridworld/gridworld/view/internal/inspect"
)

type Diet struct{ Gain float32 }

type Ant struct {
	actor.Bug
	Load    uint8
	Name    string
	Home    grid.Location
	Diet    *Diet
	Trail   stack.Slice[int]
	Friends []*Ant
	seen    map[string]bool
	queen   *Ant
	world   *actor.World
	scent   grid.Grid[float64]
	last    grid.Location
}

func (a *Ant) Carry(load uint8, gladly bool) (uint8, error) {
	a.Load += load
	return a.Load, errors.New("heavy")
}

func (a *Ant) Greet(*Ant)    {}
func (a *Ant) Eat(...string) {}

type Queen struct{ Ant }

func (*Queen) String() string { return "her majesty" }

func newAnt(t *testing.T) (*actor.World, *Ant) {
	w := Must(actor.NewWorld(3, 3))
	a := &Ant{Name: "<b>", Diet: &Diet{0.1}, seen: map[string]bool{"b": true, "a": false}, world: w}
	a.Friends, a.queen = append(make([]*Ant, 9), a)[1:], a
	a.Friends[0] = a
	a.Trail.Push(4)
	a.scent, a.last = *grid.Over[float64](w.Bounds()), grid.At(0, 0)
	OK(t, w.Add(a, grid.At(1, 1)))
	return w, a
}

func TestValuesShowEveryFieldAndEditOnlySimpleExportedOnes(t *testing.T) {
	_, a := newAnt(t)
	Equal(t, "values", inspect.Values(a), []inspect.Value{
		{Name: "Load", Text: "0", Kind: "int"},
		{Name: "Name", Text: "<b>", Kind: "string"},
		{Name: "Home", Text: "(0, 0)"},
		{Name: "Diet.Gain", Text: "0.1", Kind: "float"},
		{Name: "Trail", Text: a.Trail.String()},
		{Name: "Friends", Text: "[Ant #1, nil, nil, nil, nil, nil, nil, nil, … 9 in all]"},
		{Name: "seen", Text: "{a: false, b: true}"},
		{Name: "queen", Text: "Ant"},
		{Name: "world", Text: "the world"},
		{Name: "scent", Text: "a Grid"},
		{Name: "last", Text: "{Row: 0, Col: 0}"},
	})
	OK(t, inspect.Set(a, "Diet.Gain", "2.5"))
	Fails(t, inspect.Set(a, "Load", "256"), "Load", "from 0 to 255")
	Fails(t, inspect.Set(a, "seen", "1"), "Ant has no exported")
	Equal(t, "afterwards", fmt.Sprint(a.Diet.Gain, a.Load), "2.5 0")

	count := 3
	OK(t, inspect.Set(&count, inspect.Values(&count)[0].Name, "4"))
	Equal(t, "a root that is a number", count, 4)
}

func TestTextIsOnlyAnActorsOwn(t *testing.T) {
	w, a := newAnt(t)
	queen := new(Queen)
	OK(t, w.Add(queen, grid.At(0, 0)))
	Equal(t, "texts", [2]string{inspect.Text(a), inspect.Text(queen)}, [2]string{"", "her majesty"})
}

func TestMethodsTakeAWorldOrSimpleValues(t *testing.T) {
	w, a := newAnt(t)
	methods := fmt.Sprint(inspect.Methods(a))
	Equal(t, "methods", methods, "[{Act []} {Advance []} {CanMove []} {Carry [int bool]}]")
	Equal(t, "with a world", Must(inspect.Call(w, a, "CanMove", nil)), "CanMove(w) = true")
	Equal(t, "with values", Must(inspect.Call(w, a, "Carry", []string{"2", "true"})), "Carry(2, true) = 2, heavy")
	for want, call := range map[string][]string{
		"not true or false": {"Carry", "2", "maybe"},
		"with 1 arguments":  {"Carry", "2"},
		"cannot be called":  {"SetTag", "2"},
		"has no method":     {"Fly"},
	} {
		_, err := inspect.Call(w, a, call[0], call[1:])
		Fails(t, err, want)
	}
	Equal(t, "load", a.Load, 2)
}
