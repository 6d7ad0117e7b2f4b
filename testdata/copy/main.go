// This program copies a world, which go vet must report.
package main

import "github.com/gridworld/gridworld/actor"

func main() {
	w, _ := actor.NewWorld(1, 1)
	twin := *w
	twin.Step()
}
