package benchart

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/loader"
)

// A crowd is played in such steps, and has had so many before it is timed.
const (
	Step   = time.Second / 60
	WarmUp = 400
)

// Sparks returns a set of one effect, which keeps 50 particles with drag, gravity and five curves.
func Sparks() (*effect.Set, error) {
	particles, err := loader.Load(context.Background(), loader.FS(atlas.FS), "particle")
	if err != nil {
		return nil, err
	}
	return effect.NewSet("sparks", []byte(`{"effects": {"sparks": {"emitters": [{
		"clip": "particle/spark", "rate": 50, "life": [0.8, 1.2], "spread": 360, "speed": [50, 150], "gravity": {"y": 200}, "drag": 2, "size": [0.1, 0.2],
		"sizeOverLife": [[0, 0.5], [0.3, 1], [1, 0.2]], "colorOverLife": [[0, "#fff"], [0.4, "#f80"], [1, "#800"]],
		"alphaOverLife": [[0, 0], [0.1, 1], [0.7, 1], [1, 0]], "glowOverLife": [[0, 2], [0.5, 0.5], [1, 0]], "erodeOverLife": [[0, 0], [0.6, 0], [1, 1]]
	}]}}}`), particles)
}

// Crowd plays a set's first effect that many times, all over a screen of 1280x720.
func Crowd(set *effect.Set, space effect.Space, effects int) *effect.Player {
	player, random := effect.NewPlayer(effect.Options{Space: space}), rand.New(rand.NewPCG(1, 2))
	for range effects {
		at := effect.Vec3{X: 1280 * random.Float32(), Y: 720 * random.Float32()}
		player.Play(set.Effects()[0], effect.PlayOptions{Pose: effect.Pose{Position: at}}).SetAge(time.Duration(random.Int64N(int64(time.Second))))
	}
	for range WarmUp {
		player.Update(Step)
	}
	return player
}
