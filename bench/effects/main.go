// Command effects times 100,000 particles of 2,000 live effects, beside the loop that a game usually writes:
//
//	go run ./bench/effects
package main

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

const rounds, framesInATurn = 21, 5

// perspective looks at the crowd along -z.
var perspective = [16]float32{0: 1, 5: -1, 10: -1, 11: -1, 12: -640, 13: 360, 14: 1998, 15: 2000}

// frame is one frame of a player with no renderer.
func frame(player *effect.Player, view [16]float32) {
	player.Update(benchart.Step)
	sum := float32(0)
	for p := range player.Visible(view) {
		sum += p.Position.X + p.Color.A
	}
	runtime.KeepAlive(sum) // or the compiler could drop the work
}

func look(player *effect.Player, view [16]float32) func() { return func() { frame(player, view) } }

func main() {
	runtime.LockOSThread()
	harness.Main(new(rounds), run)
}

func run(harness.Rig) {
	set := must.Get(benchart.Sparks())
	crowd := func(space effect.Space, effects int) *effect.Player { return benchart.Crowd(set, space, effects) }
	screen, elsewhere := gpu.Ortho(0, 1280, 720, 0), gpu.Ortho(5000, 6280, 720, 0)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "A frame of\tAgainst\tOurs\tTheirs\tShare\tGoal\tAllocations")
	row := func(name, against string, goal any, ours, theirs func()) {
		times := race(ours, theirs)
		fmt.Fprintf(table, "%s\t%s\t%.2f ms\t%.2f ms\t%.2f\t%v\t%.0f\n", name, against, times[0], times[1], times[0]/times[1], goal, testing.AllocsPerRun(1, ours))
	}
	flat, usual := crowd(effect.Screen, 2000), newUsual(2000)
	if ours, theirs := flat.Stats().Particles, len(usual.particles); max(ours-theirs, theirs-ours) > 2000 || ours < 98_000 {
		must.Do(fmt.Errorf("there are %d particles against %d", ours, theirs))
	}
	row("100,000 particles", "the usual loop", 0.6, look(flat, screen), func() { usual.frame(false) })
	row("the same, sorted by depth", "the usual loop", 0.25, look(crowd(effect.World3D, 2000), perspective), func() { usual.frame(true) })
	row("100,000 particles", "10,000", 12, look(flat, screen), look(crowd(effect.Screen, 200), screen))

	gl, _, release := offscreen.Open(1280, 720)
	defer release()
	renderer := must.Get(gpu.New(gpu.Current(), gpu.Options{}))
	effects := gpu.NewEffects(renderer)
	must.Do(effects.Upload(set))
	gather := func(view [16]float32) {
		flat.Update(benchart.Step)
		renderer.Begin(view)
		effects.Draw(flat)
	}
	var gathered, whole, outside []time.Duration
	for range rounds {
		start := time.Now()
		gather(screen)
		gathered = append(gathered, time.Since(start))
		must.Do(renderer.End())
		whole = append(whole, time.Since(start))
		gl.Finish()

		start = time.Now()
		gather(elsewhere)
		must.Do(renderer.End())
		outside = append(outside, time.Since(start))
	}
	ms := func(times []time.Duration) float64 { return 1000 * harness.Median(times).Seconds() }
	fmt.Fprintf(table, "effects outside the view, in gpu\tthose within it, up to End\t%.2f ms\t%.2f ms\t%.2f\t0.1\n", ms(outside), ms(gathered), ms(outside)/ms(gathered))
	fmt.Fprintf(table, "the same\tthose within it, with End, where a software driver shades vertices\t%.2f ms\t%.2f ms\t%.2f\t0.1\n", ms(outside), ms(whole), ms(outside)/ms(whole))
	must.Do(table.Flush())
}

// race returns the median milliseconds of two that take turns.
func race(ours, theirs func()) (medians [2]float64) {
	var times [2][]time.Duration
	for range rounds {
		for i, one := range []func(){ours, theirs} {
			start := time.Now()
			for range framesInATurn {
				one()
			}
			times[i] = append(times[i], time.Since(start)/framesInATurn)
		}
	}
	return [2]float64{1000 * harness.Median(times[0]).Seconds(), 1000 * harness.Median(times[1]).Seconds()}
}
