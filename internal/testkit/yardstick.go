package testkit

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"
)

// Race benchmarks whole runs of a model, each from a new seed, against the
// yardstick. A round times the yardstick and then 100 ms of runs, so that both
// meet the same load, and the figures are medians over rounds. Use -cpu 1.
func Race(b *testing.B, model string, run func(seed uint64) error) {
	yardstick := filepath.Join(b.TempDir(), "yardstick")
	build := exec.Command("go", "build", "-o", yardstick)
	build.Dir = Shared(b, "yardstick")
	OK(b, build.Run())

	var ours, theirs, ratios []float64
	seed := uint64(0)
	for b.Loop() {
		// The last line printed is the one to beat: for Schelling, go-scan.
		times := regexp.MustCompile(`wall_ms=(\S+)`).FindAllSubmatch(Must(exec.Command(yardstick, "time", model, "21").Output()), -1)
		their := 1e6 * Must(strconv.ParseFloat(string(times[len(times)-1][1]), 64))
		start, runs := time.Now(), 0
		for ; time.Since(start) < 100*time.Millisecond; runs++ {
			seed++
			OK(b, run(seed))
		}
		our := float64(time.Since(start)) / float64(runs)
		ours, theirs, ratios = append(ours, our), append(theirs, their), append(ratios, our/their)
	}
	b.ReportMetric(Median(ours), "ns/op")
	b.ReportMetric(Median(theirs), "yardstick-ns/op")
	b.ReportMetric(Median(ratios), "×yardstick")
}

// Median returns the middle of some measurements.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
