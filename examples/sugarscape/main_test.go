package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestOutcomesMatchTheReference(t *testing.T) {
	const runs = 12
	Near(t, "Gini at the start", modeltest.Means(t, setup, standard, runs, 0)["gini"], runs, 0.232, 0.009)
	Near(t, "Gini at the end", modeltest.Means(t, setup, standard, runs, 200)["gini"], runs, 0.485, 0.015)
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.Check(t, setup, standard, 10) }
