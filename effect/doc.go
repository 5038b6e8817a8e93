// Package effect plays layered effects that artists make as data: an explosion with its flash, its
// sparks and the smoke that lingers. A game only says which to play, and where.
//
//	set, err := effect.Load(ctx, loader.FS(assets), "combat") // combat.effects.json, and the atlases that it names
//	boom, ok := set.Effect("explosion")
//
//	player := effect.NewPlayer(effect.Options{})
//	player.Play(boom, effect.PlayOptions{Pose: effect.Pose{Position: effect.Vec3{X: 320, Y: 200}}})
//
//	// In each frame:
//	player.Update(step)
//
// Packages gpu and ebitenvfx each have a type Effects, which uploads a set and draws a player. Any other
// renderer can draw [Player.Particles]; this package uses no GL.
//
// A particle is a function of its birth and its age. So an effect is the same at any frame rate, and
// can be paused, slowed and scrubbed both ways.
//
// Load and Watch may be called on any goroutine. A player and its handles are for one at a time.
package effect
