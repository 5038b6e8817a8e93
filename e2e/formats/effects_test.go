package formats

import (
	"fmt"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/loader"
)

// The stored effect has every field, and a seed must go on giving the particles that the artist saw.
func TestStoredEffectsPlayAsTheyDid(t *testing.T) {
	for _, folder := range []string{"v3-grid", "v3-packed"} {
		set, err := effect.Load(t.Context(), loader.FS(os.DirFS("testdata/"+folder)), "game")
		require.NoError(t, err)
		hit, _ := set.Effect("hit")
		player := effect.NewPlayer(effect.Options{})
		player.Play(hit, effect.PlayOptions{Seed: 7}).Move(effect.Pose{Position: effect.Vec3{X: 20}})
		player.Update(300 * time.Millisecond)
		assert.Equal(t, "boom", slices.Collect(player.Cues())[0].Name)

		stored, err := os.Open("testdata/v3-art/particles.txt")
		require.NoError(t, err)
		defer stored.Close()
		for p := range player.Particles() {
			for _, got := range []float32{p.Position.X, p.Position.Y, p.Across.X, p.Across.Y, p.Down.X, p.Down.Y,
				p.Color.R, p.Color.G, p.Color.B, p.Color.A, p.Glow, p.Erode, p.Softness} {
				var want float32
				_, err := fmt.Fscan(stored, &want)
				require.NoError(t, err)
				assert.InDelta(t, want, got, 0.01)
			}
		}
		_, err = fmt.Fscan(stored, new(float32))
		assert.ErrorIs(t, err, io.EOF)
	}
}
