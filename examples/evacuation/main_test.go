package main

import (
	"testing"

	"github.com/gridworld/gridworld/examples/internal/modeltest"
	. "github.com/gridworld/gridworld/internal/testkit"
)

func TestEverybodyIsAlwaysOutAtTheSameStep(t *testing.T) {
	Equal(t, "ending", modeltest.Ending(t, setup, standard, 1), "step 137: everybody is out")
}

func TestAPatientQueueLeavesOneAtEveryStep(t *testing.T) {
	means := modeltest.Means(t, setup, Plan{People: 500, Exits: 1}, 3, 5000)
	Equal(t, "inside", means["inside"], 0)
	if time := means["time"]; time < 500 || time > 510 {
		t.Errorf("500 people take %v steps to leave by one exit", time)
	}
}

func TestRestoresAndRecolors(t *testing.T) { modeltest.Check(t, setup, standard, 10) }
