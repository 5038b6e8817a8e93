//go:build !cgo && !js

package gpu

// Without cgo there is no context, so every test that needs this has been skipped.
func hostTexture(int32, uint32, uint32, int, int, []byte) Texture2D { return Texture2D{} }

func hostLighting(uint32, float32) (shadow, cube, array Texture2D) { return shadow, cube, array }
