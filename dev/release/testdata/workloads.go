// This program joins the release's wolf-sheep example, and uses only the
// released API. Given a folder of maps it lists its workloads. Given the name of
// one too, it prints the seconds and bytes of a run, and a hash of the results.
package main

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/gecko"
	"github.com/gridworld/gridworld/maze"

	"user/examples/schelling/town"
	"user/internal/scenario"
)

type workload struct {
	name string
	run  func(*meter)
}

func main() {
	runtime.GOMAXPROCS(1)
	workloads := []workload{
		{"wolfsheep-small", wolfSheep("small", 150)},
		{"wolfsheep-large", wolfSheep("large", 4)},
		{"schelling-small", schelling(town.Small, 200)},
		{"schelling-large", schelling(town.Large, 15)},
		{"bugs-and-rocks", bugsAndRocks},
		{"gecko-search", geckoSearch},
	}
	for _, file := range must(filepath.Glob(filepath.Join(os.Args[1], "*.map"))) {
		workloads = append(workloads, workload{"octile/" + strings.TrimSuffix(filepath.Base(file), ".map"), octile(file)})
	}
	for _, w := range workloads {
		if len(os.Args) == 2 {
			fmt.Println(w.name)
		} else if w.name == os.Args[2] {
			results := fnv.New64()
			m := meter{results: results}
			w.run(&m)
			fmt.Println(m.spent.Seconds()/float64(m.runs), m.allocated/uint64(m.runs), results.Sum64())
		}
	}
}

// A meter adds up the cost of some runs.
type meter struct {
	runs      int
	spent     time.Duration
	allocated uint64
	results   io.Writer
}

// measure counts some work as so many runs.
func (m *meter) measure(runs int, work func()) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := clock()
	work()
	m.spent += clock() - start
	runtime.ReadMemStats(&after)
	m.runs, m.allocated = m.runs+runs, m.allocated+after.TotalAlloc-before.TotalAlloc
}

// record adds the state of a world to the results.
func (m *meter) record(w *actor.World) {
	for a := range actor.All[actor.Actor](w) {
		fmt.Fprintln(m.results, actor.Kind(a), a.Location(), int(a.Direction()), a.Color())
	}
}

// model measures whole runs, with their set-up and their garbage.
func model(runs, steps int, setup func(seed uint64) *actor.World) func(*meter) {
	return func(m *meter) {
		var w *actor.World
		m.measure(runs, func() {
			for seed := range uint64(runs) {
				w = setup(seed + 1)
				check(w.Run(context.Background(), steps))
			}
		})
		m.record(w)
	}
}

func wolfSheep(size string, runs int) func(*meter) {
	return model(runs, steps, func(seed uint64) *actor.World { return must(newMeadow(plans[size], seed)).world })
}

func schelling(plan town.Plan, runs int) func(*meter) {
	return model(runs, town.Steps, func(seed uint64) *actor.World { return must(plan.Setup(seed)) })
}

// bugsAndRocks measures 100 steps.
func bugsAndRocks(m *meter) {
	w := must(actor.NewWorld(256, 256, actor.WithSeed(1)))
	check(w.Scatter(1310, func() actor.Actor { return new(actor.Bug) }))
	check(w.Scatter(6553, func() actor.Actor { return new(actor.Rock) }))
	m.measure(1, func() { check(w.Run(context.Background(), 100)) })
	m.record(w)
}

// geckoSearch measures the turn in which a gecko searches from corner to corner.
func geckoSearch(m *meter) {
	for seed := range uint64(2) {
		walls, w := must(maze.Carve(511, 511, seed+1, 0)), must(actor.NewWorld(511, 511))
		for loc := range walls.Bounds().Locations() {
			if !walls.IsOpen(loc) {
				check(w.Add(new(actor.Rock), loc))
			}
		}
		start, goal := walls.Ends()
		seeker := gecko.New()
		check(w.Add(seeker, start))
		check(w.Add(gecko.New(), goal))
		m.measure(1, func() { check(seeker.Act(w)) })
		m.record(w)
	}
}

// octile measures a query of a warm finder, over 100 evenly spaced rows of a
// map's scenario.
func octile(file string) func(*meter) {
	return func(m *meter) {
		walls := must(maze.Load(file))
		scenarios := must(filepath.Glob(strings.TrimSuffix(file, ".map") + "*.scen"))
		all := must(scenario.Load(scenarios[0], walls.Bounds()))
		all = slices.DeleteFunc(all, func(q scenario.Query) bool { return !q.Reachable() })
		finder := maze.NewFinder(walls)
		var path maze.Path
		answer := func(i int) {
			q := all[i*len(all)/100]
			path = must(finder.AppendShortest(path[:0], q.Start, q.Goal, maze.Octile))
		}
		for i := range 100 {
			answer(i)
			fmt.Fprintln(m.results, path.Cost(maze.Octile))
		}
		for m.spent < 50*time.Millisecond {
			m.measure(100, func() {
				for i := range 100 {
					answer(i)
				}
			})
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
