package study_test

import (
	"context"
	"fmt"
	"os"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/board"
	"github.com/gridworld/gridworld/study"
)

func ExampleRecord() {
	b, _ := board.Parse("Bug 9 0")
	w, _ := b.World()
	crowding := study.Value("crowding", func(w *actor.World) float64 { return float64(w.Len()) / 100 })
	recording := study.Record(w, study.Counts, crowding)
	w.Step()
	recording.WriteCSV(os.Stdout)
	// Output:
	// step,series,value
	// 0,Bug,1
	// 0,crowding,0.01
	// 0,Flower,0
	// 1,Bug,1
	// 1,crowding,0.02
	// 1,Flower,1
}

func ExampleSweep() {
	sweep := study.Sweep[int]{
		Params: []int{1, 5}, Repeats: 20, Steps: 10,
		Setup: func(bugs int, seed uint64) (study.Trial, error) {
			w, err := actor.NewWorld(10, 10, actor.WithSeed(seed))
			if err != nil {
				return study.Trial{}, err
			}
			return study.Trial{World: w}, w.Scatter(bugs, func() actor.Actor { return &actor.Bug{} })
		},
	}
	results, _ := sweep.Run(context.Background())
	crowded := results.Where(func(bugs int) bool { return bugs == 5 })
	fmt.Println(len(results), len(crowded), crowded.Mean("Bug")[10], crowded.Mean("Dragon") == nil)
	// Output: 40 20 5 true
}
