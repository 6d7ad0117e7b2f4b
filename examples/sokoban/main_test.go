package main

import (
	"testing"

	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestTheLevelCanBeSolved(t *testing.T) {
	game := Must(scene(1))
	keys := map[rune]string{'u': "ArrowUp", 'd': "ArrowDown", 'l': "ArrowLeft", 'r': "ArrowRight"}
	for _, move := range "lluurrdurrllllddrrrrurullllrddlluu" {
		Says(t, game.Message(), "Push the crates")
		OK(t, game.Keys[keys[move]]())
	}
	Says(t, game.Message(), "Solved in")
}
