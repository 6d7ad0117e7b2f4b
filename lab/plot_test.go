package lab_test

import (
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/gridworld/gridworld/actor"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/lab"
	"github.com/gridworld/gridworld/study"
	"github.com/gridworld/gridworld/view"
)

// words returns the text that an SVG file shows, with a | after each piece. The
// file must be sound XML.
func words(t *testing.T, svg string) (shown string) {
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return shown
		}
		OK(t, err)
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			shown += string(text) + "|"
		}
	}
}

func TestEachKindOfPlotIsLabelled(t *testing.T) {
	for flags, labels := range map[string][]string{
		"-steps 4":                             {"Walkers|One run, with seed 1.|", "|step|", "|moves|", "|Cairn|"},
		"-runs 3 -label <b>&\x01\xff":          {"Means of 3 runs, with 95% intervals", "|<b>& \ufffd|"},
		"-runs 3 -rest 1,0,0.5":                {"Last values", "|Rest (chance of a rest)|", "|0.4|", "|300|"},
		"-wrap=true,false":                     {"|Wrap|true|false|"},
		"-rest 0,1 -walkers 9,2 -steps 3":      {"|Walkers (how many start)|2|9|Rest (chance of a rest)|0|1|", "|odd|"},
		"-rest 0,1 -goal 1,2 -plot-series odd": {"|odd|"},
	} {
		Says(t, words(t, output(t, flags+" -plot -", lab.WithTitle("Walkers"))), labels...)
	}
}

func TestAPlotInAnyFormatIsTheSameEachTime(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.png", "a.PDF"} {
		output(t, "-runs 3 -steps 4 -label größe -plot-series größe -plot "+name)
		first := read(name)
		output(t, "-runs 3 -steps 4 -label größe -plot-series größe -plot "+name)
		Equal(t, name+" again, with no date", read(name) == first && !strings.Contains(first, "CreationDate"), true)
	}
	Equal(t, "pixels across", Must(png.DecodeConfig(strings.NewReader(read("a.png")))).Width, 1950)
	Equal(t, "signature", read("a.PDF")[:5], "%PDF-")

	_, err := try(t, walk, "-plot b.svg -plot-series mvoes -csv kept.csv")
	Fails(t, err, `no run has a series "mvoes"`, `"moves"`)
	Says(t, read("kept.csv"), ",100,moves,")
}

func TestAnyValuesCanBePlotted(t *testing.T) {
	values := []float64{0, 1, 1 + 1e-15, -5, 5e-324, 1e-200, 1e200, math.MaxFloat64, math.Inf(-1), math.NaN()}
	type pair struct {
		A, B int
		X    float64
	}
	model := func(p pair, seed uint64) (view.Scene, error) {
		return view.Scene{World: Must(actor.NewWorld(1, 1)), Measures: []study.Measure{study.Value("x", func(w *actor.World) float64 {
			return []float64{values[p.A], values[p.B]}[(w.Steps()+int(seed)+int(min(p.X, 1)))%2]
		})}}, nil
	}
	for a := range values {
		for b := range a + 1 {
			for _, flags := range []string{"-steps 0", "-steps 3 -runs 2", "-steps 1 -x 0,1e305", fmt.Sprintf("-steps 1 -x 0,inf -a %d,%d", a, (a+1)%len(values))} {
				var svg strings.Builder
				OK(t, lab.Run(t.Context(), strings.Fields(flags+" -plot -"), &svg, pair{A: a, B: b}, model))
				if !strings.Contains(svg.String(), ">x<") || strings.Contains(svg.String(), "NaN") {
					t.Fatalf("%s with %v and %v:\n%s", flags, values[a], values[b], &svg)
				}
			}
		}
	}
}

// This is here because lab alone may use gonum.
func TestIntervalsAgreeWithGonum(t *testing.T) {
	values := []float64{0}
	for n := 2; n <= 200; n++ {
		values = append(values, float64(n*n%17))
		s := study.Summarize(values)
		got, want := (s.High-s.Mean)/s.SD*math.Sqrt(float64(n)), distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975)
		if math.Abs(got-want) > 1e-7 {
			t.Errorf("t for %d values is %v, want %v", n, got, want)
		}
	}
}
