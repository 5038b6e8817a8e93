package effect

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestAssemblyGivesWhatPlainGoDoes(t *testing.T) {
	set, err := Load(t.Context(), loader.FS(samples.FS), "samples")
	require.NoError(t, err)
	player, compared := NewPlayer(Options{Space: World3D}), 0
	for _, e := range set.Effects() {
		player.Play(e, PlayOptions{Pose: Pose{Scale: 2}})
	}
	for step := range 40 {
		player.Update(53 * time.Millisecond)
		player.dropDead()
		for _, pl := range player.plays {
			for i := range pl.streams {
				for births := range slices.Chunk(pl.streams[i].live(), mostRun) {
					fast := run{
						out: make([]Particle, len(births)), births: births, e: &pl.design.emitters[i], drags: theDragTable(), now: pl.now.age,
						gravity: Vec3{1, 2, 3}, right: Vec3{0.5, -1, 2}, down: Vec3{3, 0.25, -1}, drag: float32(step),
					}
					plain := fast
					plain.out = slices.Clone(fast.out)
					evaluate(&fast)
					evaluatePlainly(&plain)
					require.InDeltaSlice(t, numbers(&plain), numbers(&fast), 2e-4) // one rounds its products, and the other does not
					compared += len(births)
				}
			}
		}
	}
	require.Greater(t, compared, 5000)
}

func numbers(r *run) (all []float32) {
	for i, p := range r.out {
		all = append(all, p.Position.X, p.Position.Y, p.Position.Z, p.Across.X, p.Across.Y, p.Across.Z, p.Down.X, p.Down.Y, p.Down.Z, float32(p.Age), p.Param,
			p.Color.R, p.Color.G, p.Color.B, p.Color.A, p.Glow, p.Erode, p.Softness, r.notes[i].glide, r.notes[i].share, r.notes[i].size)
	}
	return all
}
