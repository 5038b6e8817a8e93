package workbench

import (
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// MaxStress is the most copies that the stress test draws.
const MaxStress = 100_000

// stressCounts are the places of the stress slider: how many copies of the selected clip to draw.
var stressCounts = [StressSteps + 1]int{0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, MaxStress}

// StressSteps is how many of those lie above 0.
const StressSteps = 16

// spawnLife is how long a spawned clip lasts if it has no end of its own.
const spawnLife = 2 * timeline.Sweep

// Trial is the state of the Try view.
type Trial struct {
	Spawns []Spawn
	// StressStep is from 0 to StressSteps; see [Trial.Stress].
	StressStep int
}

// Stress returns how many copies to draw.
func (t *Trial) Stress() int { return stressCounts[t.StressStep] }

// Spawn is one effect set off by hand.
type Spawn struct {
	Item Item
	X, Y float32 // from 0 to 1 across the stage
	Born time.Duration
}

// Spawn sets off the selected clip or effect at a place on the stage.
func (w *Workbench) Spawn(x, y float32) {
	if item := w.Staged(); canPlay(w) {
		w.Trial.Spawns = append(w.Trial.Spawns, Spawn{item, x, y, w.Playback.Elapsed})
		w.View, w.Playback.Playing = Try, true
	}
}

func (t *Trial) expire(elapsed time.Duration) {
	t.Spawns = slices.DeleteFunc(t.Spawns, func(s Spawn) bool {
		age, life := elapsed-s.Born, spawnLife
		if l := s.Item.Linked(); l != nil {
			life = l.Length
		} else if clip := s.Item.Clip; clip != nil && clip.LoopMode == atlasformat.OneShot && clip.Duration() > 0 {
			life = clip.Duration()
		}
		return age < 0 || age >= life
	})
}

func (w *Workbench) changeStress(steps int) {
	w.View, w.Trial.StressStep = Try, min(max(w.Trial.StressStep+steps, 0), StressSteps)
}
