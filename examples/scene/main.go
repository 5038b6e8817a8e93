//go:build cgo

package main

import (
	"flag"
	"log"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/examples/internal/window"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("scene: ")
	still := flag.String("still", "", "write one moment to this PNG `file`, and exit")
	hard := flag.Bool("hard", false, "leave out the depth texture, to show what softness does")
	flag.Parse()
	if err := run(*still, *hard); err != nil {
		log.Fatal(err)
	}
}

func run(still string, hard bool) error {
	win, context, err := window.Open(width, height, "Effects in a 3D scene")
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	fx, err := newEffects(context)
	if err != nil {
		return err
	}
	defer fx.renderer.Release()
	world, err := newWorld()
	if err == nil && !hard {
		err = fx.fadeAgainst(world.depthCopy)
	}
	if err != nil {
		return err
	}
	frame := func(age time.Duration) error {
		camera := orbit(age)
		world.draw(camera)
		fx.moveOn(age)
		defer world.bloom.apply()
		return fx.draw(camera)
	}
	if still != "" {
		if err := frame(6250 * time.Millisecond); err != nil {
			return err
		}
		return world.save(still)
	}
	for start := time.Now(); !win.ShouldClose() && win.GetKey(glfw.KeyEscape) != glfw.Press; glfw.PollEvents() {
		if err := frame(time.Since(start)); err != nil {
			return err
		}
		world.show(win.GetFramebufferSize())
		win.SwapBuffers()
	}
	return nil
}
