package board_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/gridworld/gridworld/board"
	. "github.com/gridworld/gridworld/internal/testkit"
)

// BenchmarkLargeBoard reads files of 3.6 and 36 MB into worlds. The time a byte
// should not grow with the size. "×world" is all that was allocated, garbage
// included, over what the world holds, and so is a bound on the peak.
func BenchmarkLargeBoard(b *testing.B) {
	picture := func(tile string) func(int) string {
		return func(side int) string { return strings.Repeat(strings.Repeat(tile, side/len(tile))+"\n", side) }
	}
	for _, form := range []struct {
		name string
		text func(side int) string
	}{
		{"half rocks", picture("#.")},
		{"sparse", picture("B" + strings.Repeat(".", 99))},
		{"placements", func(side int) string {
			var text strings.Builder
			fmt.Fprintln(&text, "Grid", side/3, side/3)
			for cell := 0; text.Len() < side*side; cell++ {
				fmt.Fprintln(&text, "Rock", cell/(side/3), cell%(side/3))
			}
			return text.String()
		}},
	} {
		for _, side := range []int{1900, 6000} {
			b.Run(fmt.Sprint(form.name, "/", side), func(b *testing.B) {
				text := form.text(side)
				var before, after runtime.MemStats
				for b.Loop() {
					b.StopTimer()
					runtime.GC()
					runtime.ReadMemStats(&before)
					b.StartTimer()
					w := Must(Must(board.Parse(text)).World())
					b.StopTimer()
					runtime.GC()
					runtime.ReadMemStats(&after)
					runtime.KeepAlive(w)
					b.StartTimer()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(text)), "ns/byte")
				b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(after.HeapAlloc-before.HeapAlloc), "×world")
			})
		}
	}
}
