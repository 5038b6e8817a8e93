// Package gpu draws flipbooks in an OpenGL 3.3 or WebGL2 context that the caller owns. It opens
// no window, and everything in it belongs to the GL thread.
//
// A [Renderer] uploads an atlas from package loader as a [Texture]. The texture has a [Clip] for
// each animation, and a clip makes [Sprite] values, which you keep, move and age yourself:
//
//	renderer, err := gpu.New(gpu.Current(), gpu.Options{})
//	texture, err := renderer.Upload(atlas)
//	boom, ok := texture.Clip("explosion")
//
//	// In each frame:
//	sprite := boom.Sprite(320, 200)
//	sprite.Age = age
//	renderer.Begin(gpu.Ortho(0, 640, 400, 0))
//	renderer.Draw(sprite)
//	err = renderer.End()
//
// The sprites between Begin and End are a scene. They are drawn in the order given, and those of
// up to eight atlases, in both blends, share one draw call.
//
// # Effects in 3D
//
// A sprite can have a plane of its own ([Renderer.DrawIn]), fade where it nears the ground
// ([Renderer.SetDepth]), be recoloured ([Ramp]), and be shaded by your own GLSL ([Material]).
//
// # The host's state
//
// The host is the program that owns the context. The renderer draws into the host's framebuffer,
// under its viewport and its scissor, stencil and depth tests, and writes no depth. Whatever
// other state it needs, it sets and then puts back.
//
// A browser may take its context away. Until it is restored, all calls succeed and nothing is
// drawn; after that, see [Texture.NeedsReplace].
package gpu
