//go:build cgo

package host

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/glapi/egl"
)

// macOS takes window calls only from the main thread.
func init() { runtime.LockOSThread() }

// Headless makes a context current without showing a window.
func Headless() (release func(), err error) {
	release, eglErr := egl.Open()
	if eglErr == nil {
		return release, nil
	}
	if _, err := openWindow(64, 64, false); err != nil {
		if runtime.GOOS == "linux" {
			return nil, eglErr
		}
		return nil, err
	}
	return glfw.Terminate, nil
}

// openWindow returns a hidden window whose context is current. The caller ends
// it with glfw.Terminate.
func openWindow(width, height int, followScale bool) (window *glfw.Window, err error) {
	const noDisplay = "run it on a desktop, or use the render command, which needs no display"
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return nil, errors.New("there is no display (DISPLAY is not set); " + noDisplay)
	}
	// When the display refuses, Init only logs, and the next call panics.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the display %q cannot be opened; %s", os.Getenv("DISPLAY"), noDisplay)
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, advice.Errorf("%w; %s", err, noDisplay)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	if followScale && runtime.GOOS == "windows" { // the one system where a move to another monitor needs a new size
		glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	}
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHintString(glfw.X11ClassName, "vfx-workbench")
	glfw.WindowHintString(glfw.X11InstanceName, "vfx-workbench")
	window, err = glfw.CreateWindow(width, height, "vfx-workbench", nil, nil)
	if err != nil || window == nil {
		glfw.Terminate()
		return nil, errors.Join(errors.New("no window with OpenGL 3.3 could be opened; update the graphics driver"), err)
	}
	window.MakeContextCurrent()
	return window, nil
}
