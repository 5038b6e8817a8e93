//go:build cgo

package main

import (
	"context"
	"flag"
	"log"
	"os"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/examples/game/shipped"
	"github.com/vfxatlas/vfxatlas/examples/internal/window"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("game: ")
	dir := flag.String("assets", "", "load the effects from this `folder`, and again whenever they change")
	flag.Parse()
	source := loader.FS(shipped.FS)
	if *dir != "" {
		source = loader.FS(os.DirFS(*dir))
	}
	if err := play(source, *dir != ""); err != nil {
		log.Fatal(err)
	}
}

func play(source loader.Source, live bool) error {
	win, glContext, err := window.Open(width, height, "Shooter: press a key to play")
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	g, err := newGame(ctx, glContext, source, live)
	if err != nil {
		return err
	}
	defer g.release()

	touched := false
	win.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if action != glfw.Press {
			return
		}
		touched = true
		win.SetTitle("Shooter: arrows or WASD fly, space fires")
		if key == glfw.KeyEscape {
			win.SetShouldClose(true)
		}
	})
	for last := time.Now(); !win.ShouldClose(); glfw.PollEvents() {
		input := readKeys(win)
		input.touched = touched
		letterbox(win.GetFramebufferSize())
		now := time.Now()
		if err := g.frame(now.Sub(last), input); err != nil {
			return err
		}
		last = now
		win.SwapBuffers()
	}
	return nil
}

func readKeys(win *glfw.Window) controls {
	held := func(key, other glfw.Key) float64 {
		if win.GetKey(key) == glfw.Press || win.GetKey(other) == glfw.Press {
			return 1
		}
		return 0
	}
	return controls{
		move: vec{
			held(glfw.KeyRight, glfw.KeyD) - held(glfw.KeyLeft, glfw.KeyA),
			held(glfw.KeyDown, glfw.KeyS) - held(glfw.KeyUp, glfw.KeyW),
		},
		fire: win.GetKey(glfw.KeySpace) == glfw.Press,
	}
}

// letterbox clears a framebuffer and centres the world in it. The renderer
// draws under the host's viewport.
func letterbox(w, h int) {
	fitW, fitH := min(w, h*width/height), min(h, w*height/width)
	gl.Viewport(int32(w-fitW)/2, int32(h-fitH)/2, int32(fitW), int32(fitH))
	gl.Clear(gl.COLOR_BUFFER_BIT)
}
