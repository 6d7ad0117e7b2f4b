package browser

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gridworld/gridworld/actor"
	. "github.com/gridworld/gridworld/internal/testkit"
	"github.com/gridworld/gridworld/view"
)

// BenchmarkLargeWorld runs 100,000 walkers on 1000×1000 as fast as it can. It
// reports the rate of steps with the page open and with no page, the different
// frames drawn, and the time from a click on Pause until the page shows the last.
func BenchmarkLargeWorld(b *testing.B) {
	var steps atomic.Int64
	url := serve(b, func(seed uint64) (view.Scene, error) {
		w := Must(actor.NewWorld(1000, 1000, actor.WithSeed(seed)))
		w.AfterStep(func(*actor.World) error { steps.Add(1); return nil })
		return view.Scene{World: w}, w.Scatter(100_000, func() actor.Actor {
			a := new(Walker)
			a.SetDirection(w.RandomDirection())
			return a
		})
	})
	rate := func(count func() float64) float64 {
		before, start := count(), time.Now()
		time.Sleep(2 * time.Second)
		return (count() - before) / time.Since(start).Seconds()
	}
	p := launch(b).open(url)
	taken, drawn := func() float64 { return float64(steps.Load()) }, func() float64 { return eval[float64](p, "drawn.size") }
	p.press("]]]]]]")
	var watched, unwatched, frames, pauses []float64
	for b.Loop() {
		p.click("#run")
		p.shows("#run", "Pause")
		p.shows("#speed-text", "max")
		p.do(chromedp.Navigate("about:blank"))
		unwatched = append(unwatched, rate(taken))
		p.open(url).run(`(window.drawn = new Set(), stage.draw = function () { drawn.add(this.frame.step); this.constructor.prototype.draw.call(this) })`)
		watched, frames = append(watched, rate(taken)), append(frames, rate(drawn))

		pause := p.at("#run", 0.5)
		start := time.Now()
		p.drag(pause)
		for !eval[bool](p, fmt.Sprint(`$("#run-label").textContent === "Run" && stage.frame.step === `, steps.Load())) {
		}
		pauses = append(pauses, time.Since(start).Seconds()*1000)
	}
	p.shoot("large")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(Median(watched), "steps/s")
	b.ReportMetric(Median(unwatched), "steps/s-with-no-page")
	b.ReportMetric(Median(frames), "frames/s")
	b.ReportMetric(Median(pauses), "ms-to-pause")
	b.ReportMetric(slices.Max(pauses), "ms-at-worst")
}
