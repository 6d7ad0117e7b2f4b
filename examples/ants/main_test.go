package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestTheFoodIsAlwaysHomeAtTheSameStep(t *testing.T) {
	Equal(t, "ending", modeltest.Ending(t, setup, standard, 1), "step 910: all the food is home")
}

func TestScentBringsFoodHomeSooner(t *testing.T) {
	scentless := standard
	scentless.Evaporation = 1
	with, without := modeltest.Means(t, setup, standard, 6, 400)["food left"], modeltest.Means(t, setup, scentless, 6, 400)["food left"]
	if with > 0.8*without {
		t.Errorf("%.0f crumbs are left with scent, and %.0f without", with, without)
	}
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.Check(t, setup, standard, 30) }
