package gltest

import (
	"fmt"
	"iter"
	"time"

	"github.com/vfxatlas/vfxatlas/effect"
)

// MomentSide is that of the pictures that [Moments] are placed for.
const MomentSide = 320

// Moments yields a player for each of a few moments of every effect of a set, with a name. So
// all renderers are compared on the same scenes.
func Moments(set *effect.Set) iter.Seq2[string, *effect.Player] {
	return func(yield func(string, *effect.Player) bool) {
		team, _ := set.Ramp("red")
		for _, e := range set.Effects() {
			for i, age := range []time.Duration{70, 230, 1130} {
				player := effect.NewPlayer(effect.Options{})
				h := player.Play(e, effect.PlayOptions{Seed: 5, Param: 0.6, Ramp: []*effect.Ramp{nil, team, nil}[i], Pose: effect.Pose{Position: effect.Vec3{X: 60, Y: 220}}})
				h.Move(effect.Pose{Position: effect.Vec3{X: 170.3, Y: 180.3}, Rotation: -0.3})
				player.Update(age * time.Millisecond)
				if !h.Done() && !yield(fmt.Sprintf("%s-%d", e.ID(), age), player) {
					return
				}
			}
		}
	}
}
