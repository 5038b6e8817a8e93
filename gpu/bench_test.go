//go:build !js

package gpu

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

// BenchmarkDraw is for profiling the work that comes before any GL call, which
// a software driver would drown. bench/draw times whole frames.
func BenchmarkDraw(b *testing.B) {
	r, err := New(Context{gl: gltest.Context(b)}, Options{})
	require.NoError(b, err)
	defer r.Release()
	var clips []Clip
	for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
		atlas, err := loader.Load(b.Context(), loader.FS(samples.FS), category)
		require.NoError(b, err)
		texture, err := r.Upload(atlas)
		require.NoError(b, err)
		for _, model := range atlas.Clips {
			clip, _ := texture.Clip(model.ID)
			clips = append(clips, clip)
		}
	}
	random, sprites := rand.New(rand.NewPCG(1, 2)), make([]Sprite, 100_000)
	for i := range sprites {
		s := clips[random.IntN(len(clips))].Sprite(random.Float32(), random.Float32())
		s.Rotation, s.Param = 7*random.Float32(), random.Float64()
		s.Age = time.Duration(s.Param * float64(s.Clip.Model().Duration()))
		sprites[i] = s
	}
	for b.Loop() {
		r.Begin(Ortho(0, 1, 1, 0))
		for _, sprite := range sprites {
			r.Draw(sprite)
		}
		require.NoError(b, r.scene.reset())
	}
}
