package lab_test

import (
	"context"
	"log"
	"os"

	"github.com/gridworld/gridworld/actor"
	"github.com/gridworld/gridworld/lab"
	"github.com/gridworld/gridworld/view"
)

func ExampleRun() {
	type Plan struct {
		Bugs int `help:"how many there are" min:"0" max:"100"`
	}
	setup := func(p Plan, seed uint64) (view.Scene, error) {
		w, err := actor.NewWorld(10, 10, actor.WithSeed(seed))
		if err != nil {
			return view.Scene{}, err
		}
		return view.Scene{World: w}, w.Scatter(p.Bugs, func() actor.Actor { return &actor.Bug{} })
	}
	args := []string{"-bugs", "5:15:5", "-steps", "0", "-csv", "-"}
	if err := lab.Run(context.Background(), args, os.Stdout, Plan{Bugs: 10}, setup); err != nil {
		log.Fatal(err)
	}
	// Output:
	// run,seed,Bugs,step,series,value
	// 0,1,5,0,Bug,5
	// 1,1,10,0,Bug,10
	// 2,1,15,0,Bug,15
}
