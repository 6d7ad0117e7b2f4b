package lab_test

import (
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/internal/cli"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/lab"
	"github.com/gridworld/gridworld/study"
	"github.com/gridworld/gridworld/view"
)

// notes returns what some work writes to standard error.
func notes(t *testing.T, work func()) string {
	file := Must(os.Create(filepath.Join(t.TempDir(), "notes")))
	defer file.Close()
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = file
	work()
	return read(file.Name())
}

func write(t *testing.T, name, content string) { OK(t, os.WriteFile(name, []byte(content), 0o666)) }

// adding is a model that adds some number to its series "total" at each step.
func adding(gain func(plan) float64, isKept bool) setup {
	return func(p plan, seed uint64) (view.Scene, error) {
		w, total := Must(actor.NewWorld(1, 1, actor.WithSeed(seed))), 0.0
		w.AfterStep(func(*actor.World) error { total += gain(p); return nil })
		if isKept {
			w.Keep(&total)
		} else {
			w.Keep()
		}
		return view.Scene{World: w, Measures: []study.Measure{study.Value("total", func(*actor.World) float64 { return total })}}, nil
	}
}

func one(plan) float64 { return 1 }

func sizeOfFile(p plan) float64 { return float64(len(read(p.Label))) }

func TestAFolderReusesRunsForAnySweepThatHasThem(t *testing.T) {
	t.Chdir(t.TempDir())
	var made atomic.Int32
	model := countingAt(4, func() { made.Add(1) }) // which is after the steps that every sweep checks first
	for _, c := range []struct {
		flags string
		made  int32 // with one as a check if any is stored, and one if any is made
	}{
		{"-runs 4", 5}, {"-runs 8", 6}, {"-runs 8 -rest 0.1,0.5", 10}, {"-runs 2 -seed 8", 3}, {"-runs 4 -steps 7", 5},
		{"-runs 4 -every 2", 5}, {"-runs 4 -actors a.csv", 5}, {"-runs 4", 1},
	} {
		made.Store(0)
		Equal(t, c.flags, Must(try(t, model, "-steps 5 -workers 1 -work w -csv - "+c.flags)), output(t, "-steps 5 -csv - "+c.flags))
		Equal(t, "runs made for "+c.flags, made.Load(), c.made)
	}
}

func TestAChangedInputFileIsNeverMixedWithOldRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	model := adding(sizeOfFile, true)
	write(t, "in.txt", "x")
	Must(try(t, model, "-label in.txt -steps 1 -runs 2 -work w"))
	Must(try(t, model, "-label in.txt -steps 1 -save a.run"))
	write(t, "in.txt", "xxx")
	Says(t, notes(t, func() {
		Says(t, Must(try(t, model, "-label in.txt -steps 1 -runs 2 -work w -reuse -summary -")), "total,2,1,0,")
		Says(t, Must(try(t, model, "-label in.txt -steps 1 -runs 4 -work w -summary -")), "total,4,3,0,")
		_, err := try(t, model, "-resume a.run -steps 2")
		Fails(t, err, "does not reach the saved state", "-reuse")
		Says(t, Must(try(t, model, "-resume a.run -steps 2 -reuse -csv -")), "2,total,4")
	}), "they are used", "they are made again", "replayed as a check", "used without a check")

	_, err := try(t, model, "-label in.txt -csv in.txt -force")
	Fails(t, err, "in.txt is an input")
}

func TestAChangeThatNoSettingShowsIsFoundByRepeatingARun(t *testing.T) {
	t.Chdir(t.TempDir())
	gain := 1.0
	model := adding(func(plan) float64 { return gain }, true)
	Must(try(t, model, "-steps 1 -runs 4 -work w -shard 0/2"))
	gain = 5
	Says(t, notes(t, func() { Must(try(t, model, "-steps 1 -runs 4 -work w -shard 1/2")) }), "does not give the result that is stored")
	Equal(t, "notes", notes(t, func() { Says(t, Must(try(t, model, "-steps 1 -runs 4 -work w -summary -")), "total,4,5,0,") }), "")
}

func TestAChangeAtOnePointIsFoundWhicheverFieldsChooseIt(t *testing.T) {
	t.Chdir(t.TempDir())
	gains := map[[2]float64]float64{} // as if read from a file for each point
	model := adding(func(p plan) float64 { return gains[[2]float64{p.Rest, float64(p.Goal)}] }, true)
	const sweep = "-rest 0,0.5 -goal 1:25:1 -steps 1 -runs 20 -work w -summary -"
	Must(try(t, model, sweep))
	gains[[2]float64{0.5, 23}] = 7
	Says(t, notes(t, func() { Says(t, Must(try(t, model, sweep)), "total,20,7,0,") }), "does not give the result that is stored")
}

func TestStateThatIsNotKeptIsReplayed(t *testing.T) {
	t.Chdir(t.TempDir())
	model := adding(one, false)
	Says(t, notes(t, func() { Must(try(t, model, "-steps 50 -save a.run")) }), `"total"`, "Keep", "replay")
	for _, flags := range []string{"", " -reuse", " -html a.html"} {
		Says(t, Must(try(t, model, "-resume a.run -steps 100 -csv -"+flags)), ",100,total,100\n")
	}
	Equal(t, "notes when it is kept", notes(t, func() { Must(try(t, adding(one, true), "-steps 50 -save b.run")) }), "")
}

func TestStateThatHasHadNoEffectYetIsResumedToo(t *testing.T) {
	t.Chdir(t.TempDir())
	model := func(p plan, seed uint64) (view.Scene, error) {
		days := 0
		return adding(func(plan) float64 { days++; return float64(days / 80) }, true)(p, seed)
	}
	Must(try(t, model, "-steps 50 -save a.run"))
	Says(t, Must(try(t, model, "-resume a.run -steps 100 -csv -")), ",100,total,21\n")
}

func TestTheProgramsOwnFlagsArePartOfARun(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(line string) (string, error) {
		own := new(flag.FlagSet)
		gain := own.Float64("gain", 1, "")
		model := adding(func(plan) float64 { return *gain }, true)
		return try(t, func(p plan, seed uint64) (view.Scene, error) {
			if *gain < 0 {
				return view.Scene{}, io.EOF
			}
			return model(p, seed)
		}, line, lab.WithOwnFlags(own))
	}
	Must(run("-gain 1 -steps 1 -work w"))
	Says(t, Must(run("-gain 100 -steps 1 -work w -csv -")), "Label,gain,step,", "moves,100,1,total,100\n")
	Must(run("-gain 100 -steps 1 -save a.run"))
	Must(run("-resume a.run -steps 2 -save a.run"))
	Says(t, Must(run("-resume a.run -steps 3 -csv -")), "moves,100,3,total,300\n")
	_, err := run("-resume a.run -gain 5")
	Fails(t, err, "made with -gain 100, not 5")
	_, err = run("-gain -2")
	Fails(t, err, "run 0 (-gain -2 -walkers 3")
}

func TestAnOutputReplacesOnlyItsOwnKind(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "main.go", "package main\n")
	const all = "-steps 2 -csv v.csv -summary s.csv -actors a.csv -png a.png -gif a.gif -html a.html -plot "
	for _, plot := range []string{"p.svg", "p.svg", "p.pdf", "p.pdf", "p.png", "p.png"} {
		output(t, all+plot)
	}
	output(t, "-save a.run")
	for _, line := range []string{"-csv main.go", "-csv s.csv", "-summary v.csv", "-png a.run", "-save a.run", "-html p.svg"} {
		_, err := try(t, walk, line)
		Fails(t, err, "would be lost", "-force")
		Equal(t, "status of "+line, cli.Status(err), 2)
	}
	output(t, "-csv main.go -force")
	Says(t, read("main.go"), "run,seed")
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestAnOutputThatFailsLosesNoOther(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(line string) error {
		return lab.Run(t.Context(), strings.Fields(line), failingWriter{}, usual, walk)
	}
	Fails(t, run("-runs 100 -csv - -summary ok.csv"), "the disk is full")
	Says(t, read("ok.csv"), "Walker,100,")
	Fails(t, run("-runs 10000000 -unchecked -csv -"), "the disk is full") // at once, since nothing else is wanted
}

func TestAFieldKeepsItsFlagAndLabsGivesWay(t *testing.T) {
	t.Chdir(t.TempDir())
	type physics struct{ Force, Sample float64 }
	run := func(line string) (string, error) {
		var out strings.Builder
		err := lab.Run(t.Context(), strings.Fields(line), &out, physics{}, func(_ physics, seed uint64) (view.Scene, error) { return walk(usual, seed) })
		return out.String(), err
	}
	write(t, "notes.txt", "mine")
	_, err := run("-force 3 -csv notes.txt")
	Fails(t, err, "give -lab-force")
	Must(run("-force 0:1 -sample 2 -lab-sample 3 -lab-force -csv notes.txt"))
	Says(t, read("notes.txt"), "run,seed,Force,Sample,", "\n2,1,0.")
	Says(t, Must(run("-help")), "-force X", "-lab-force", "-lab-sample N")
}

func TestAHugeFileIsRefusedWithoutReadingIt(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.run", "gridworld lab save 2\n")
	OK(t, os.Truncate("a.run", 2<<30))
	_, err := try(t, walk, "-resume a.run")
	Fails(t, err, "larger than the limit")
}
