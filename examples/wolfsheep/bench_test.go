package main

import (
	"testing"

	"github.com/gridworld/gridworld/internal/testkit"
)

func BenchmarkWolfSheepSmall(b *testing.B) { race(b, "small") }
func BenchmarkWolfSheepLarge(b *testing.B) { race(b, "large") }

func race(b *testing.B, size string) {
	testkit.Race(b, "wolfsheep-"+size, func(seed uint64) error {
		return testkit.Must(newMeadow(plans[size], seed)).world.Run(b.Context(), steps)
	})
}
