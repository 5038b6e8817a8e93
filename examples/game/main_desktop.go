//go:build cgo

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/examples/game/shipped"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// GLFW and the GL context belong to the main thread.
func init() { runtime.LockOSThread() }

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
	window, err := openWindow()
	if err != nil {
		return fmt.Errorf("cannot open a window with OpenGL 4.1: %w", err)
	}
	defer glfw.Terminate()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	g, err := newGame(ctx, gpu.Current(), source, live)
	if err != nil {
		return err
	}
	defer g.release()

	touched := false
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if action != glfw.Press {
			return
		}
		touched = true
		window.SetTitle("Shooter: arrows or WASD fly, space fires")
		if key == glfw.KeyEscape {
			window.SetShouldClose(true)
		}
	})
	for last := time.Now(); !window.ShouldClose(); glfw.PollEvents() {
		input := readKeys(window)
		input.touched = touched
		letterbox(window.GetFramebufferSize())
		now := time.Now()
		if err := g.frame(now.Sub(last), input); err != nil {
			return err
		}
		last = now
		window.SwapBuffers()
	}
	return nil
}

func openWindow() (window *glfw.Window, err error) {
	defer func() {
		if recover() != nil { // with no display, Init only logs and the next call panics
			err = errors.New("there is no display; run the game on a desktop")
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	if window, err = glfw.CreateWindow(width, height, "Shooter: press a key to play", nil, nil); err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	return window, gl.Init()
}

func readKeys(window *glfw.Window) controls {
	held := func(key, other glfw.Key) float64 {
		if window.GetKey(key) == glfw.Press || window.GetKey(other) == glfw.Press {
			return 1
		}
		return 0
	}
	return controls{
		move: vec{
			held(glfw.KeyRight, glfw.KeyD) - held(glfw.KeyLeft, glfw.KeyA),
			held(glfw.KeyDown, glfw.KeyS) - held(glfw.KeyUp, glfw.KeyW),
		},
		fire: window.GetKey(glfw.KeySpace) == glfw.Press,
	}
}

// letterbox clears a framebuffer and centres the world in it. The renderer
// draws under the host's viewport.
func letterbox(w, h int) {
	fitW, fitH := min(w, h*width/height), min(h, w*height/width)
	gl.Viewport(int32(w-fitW)/2, int32(h-fitH)/2, int32(fitW), int32(fitH))
	gl.Clear(gl.COLOR_BUFFER_BIT)
}
