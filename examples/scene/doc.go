// Command scene shows effects in a 3D world: soft smoke on the ground, fog through a
// material, stretched sparks, a beam, one fire in the colours of two teams, and light above white that blooms.
//
//	go run ./examples/scene
//	go run ./examples/scene -still docs/scene.png   # one picture, and no more
//
// effects.go has all that concerns vfxatlas. The other files stand in for an engine.
package main
