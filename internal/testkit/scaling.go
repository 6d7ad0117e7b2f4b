package testkit

import (
	"runtime"
	"strings"
	"testing"
	"time"
)

// Corridor returns the picture of a square maze that is one winding corridor,
// from S at the top left to E at the left of the last row but one. The side
// must be a multiple of 4.
func Corridor(side int) string {
	open, wall := strings.Repeat(".", side), strings.Repeat("#", side-1)
	picture := []byte(strings.Repeat(open+"\n"+wall+".\n"+open+"\n."+wall+"\n", side/4))
	picture[0], picture[(side-2)*(side+1)] = 'S', 'E'
	return string(picture)
}

// PerCell benchmarks the work that prepare returns, and reports its time and
// the memory that it allocates for each of so many cells.
func PerCell(b *testing.B, cells int, prepare func() (work func())) {
	var spent time.Duration
	var allocated uint64
	for b.Loop() {
		work := prepare()
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		start := time.Now()
		work()
		spent += time.Since(start)
		runtime.ReadMemStats(&after)
		allocated += after.TotalAlloc - before.TotalAlloc
	}
	b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
	b.ReportMetric(float64(spent)/float64(b.N*cells), "ns/cell")
	b.ReportMetric(float64(allocated)/float64(b.N*cells), "B/cell")
}
