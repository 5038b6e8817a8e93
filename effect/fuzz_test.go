package effect_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// Whatever parses must also be written back as it was read, and play.
func FuzzFile(f *testing.F) {
	atlases := load(f, file(busy)).Atlases()
	f.Add([]byte(file(busy, busyCues)))
	f.Add([]byte(file(`{"clip": "fx/box", "life": 1, "playback": "life", "randomStart": true, "ramp": "blue", "stretch": 1, "plane": "ground",
		"flip": true, "color": "#fff8", "colorOverLife": [[0, "#000"], [1, "#fff"]], "erodeOverLife": [[0.5, 0], [0.5, 1]], "follow": false}`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := effectfile.Parse("x", data)
		if err != nil {
			return
		}
		again, err := effectfile.Parse("x", parsed.Marshal())
		require.NoError(t, err)
		require.Equal(t, parsed.Marshal(), again.Marshal())
		set, _ := effect.NewSet("x", data, atlases...)
		player := effect.NewPlayer(effect.Options{Space: effect.Space(len(data) % 3), Budget: 200})
		for _, e := range set.Effects() {
			h := player.Play(e, effect.PlayOptions{})
			for _, step := range []time.Duration{300 * ms, -100 * ms, time.Second, time.Hour} {
				h.Move(flight(h.Age() + step))
				for _, p := range after(player, step) {
					require.Zero(t, 0*(p.Position.X+p.Position.Y+p.Across.X+p.Down.Y+p.Color.A+p.Glow), "not finite: %+v", p)
				}
			}
		}
	})
}
