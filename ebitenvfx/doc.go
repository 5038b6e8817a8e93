// Package ebitenvfx plays the clips of a [loader.Atlas] in Ebitengine.
//
//	loaded, err := loader.Load(ctx, loader.FS(assets), "impact")
//	atlas, err := ebitenvfx.NewAtlas(loaded)
//	boom, ok := atlas.Clip("explosion")
//
//	// In the game's Draw:
//	op := &ebitenvfx.DrawOptions{Age: age}
//	op.GeoM.Translate(320, 200)
//	ebitenvfx.Draw(screen, boom, op)
//
// For many sprites, a [Batch] takes less time than a call of [Draw] for each.
//
// The package is a Go module of its own, so that programs without Ebitengine never depend on it.
package ebitenvfx
