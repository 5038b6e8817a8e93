package gpu

import (
	"errors"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// Context is a GL context that belongs to the caller.
type Context struct {
	gl  glapi.API
	err error
}

// Current returns the OpenGL context, 3.3 or later, that is current on this
// thread. If there is none, whatever is given the result reports why.
//
// The first call runs Init of go-gl's v4.1-core, whose entry points are global. A
// host that loads those with InitWithProcAddrFunc should do so after it. On a driver
// that stops at 3.3, Init fails, and the functions that there are get loaded instead.
func Current() Context {
	gl, err := glapi.Current()
	return Context{gl, err}
}

func (c Context) check() error {
	if c.gl == nil && c.err == nil {
		return errors.New("the Context is the zero value; get one from gpu.Current, or gpu.WebGL in a browser")
	}
	return c.err
}
