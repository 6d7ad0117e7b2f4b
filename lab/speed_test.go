package lab_test

import (
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/lab"
	"github.com/gridworld/gridworld/view"
)

// BenchmarkOverhead times lab and a bare sweep of the same short runs, turn
// about. Each writes the same output.
func BenchmarkOverhead(b *testing.B) {
	seeds, crowded := make([]uint64, 200), usual
	for i := range seeds {
		seeds[i] = uint64(i + 1)
	}
	crowded.Walkers = 20
	for name, flags := range map[string]string{"table": "", "csv": "-csv -"} {
		b.Run(name, func(b *testing.B) {
			args := strings.Fields("-walkers 20 -runs 200 " + flags)
			var ratios []float64
			for b.Loop() {
				start := time.Now()
				OK(b, lab.Run(b.Context(), args, io.Discard, usual, walk))
				middle := time.Now()
				if results := Must(asSweep([]plan{crowded}, 100, seeds...).Run(b.Context())); name == "csv" {
					OK(b, results.WriteCSV(io.Discard))
				}
				ratios = append(ratios, float64(middle.Sub(start))/float64(time.Since(middle)))
			}
			b.ReportMetric(Median(ratios), "×sweep")
		})
	}
}

// heldPerRun returns the bytes that are in use as the last of so many runs
// begins, beyond those as the first did, for each run. It has one worker, as
// a second would make garbage during the count.
func heldPerRun(t testing.TB, runs int) float64 {
	var begun atomic.Int64
	var first, last runtime.MemStats
	model := func(p plan, seed uint64) (view.Scene, error) {
		if stats := map[int64]*runtime.MemStats{1: &first, int64(runs): &last}[begun.Add(1)]; stats != nil {
			runtime.GC()
			runtime.GC() // which empties the pools
			runtime.ReadMemStats(stats)
		}
		return walk(p, seed)
	}
	args := []string{"-runs", strconv.Itoa(runs), "-steps", "3", "-workers", "1", "-csv", "-", "-summary", t.TempDir() + "/summary.csv"}
	OK(t, lab.Run(t.Context(), args, io.Discard, usual, model))
	return (float64(last.HeapAlloc) - float64(first.HeapAlloc)) / float64(runs)
}

// The medians need 8 bytes for each of the model's 4 series. A whole run is over 500.
func TestASweepKeepsOnlyLastValues(t *testing.T) {
	if held := heldPerRun(t, 3000); held > 200 {
		t.Errorf("%.0f bytes are held for each run", held)
	}
}

func BenchmarkMemoryOf100000Runs(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(heldPerRun(b, 100_000), "B-held/run")
	}
}
