package panel

import (
	"cmp"
	_ "embed"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

var (
	//go:embed panel.vert
	vertexSource string
	//go:embed panel.frag
	fragmentSource string
)

const quadBytes = int(unsafe.Sizeof(quad{}))

// Painter draws a UI's shapes into the bound framebuffer.
type Painter struct {
	gl                                  glapi.API
	program, vertexArray, buffer, sheet uint32
	size                                int32 // the uniform's location
	glyphs                              *glyphs
}

// NewPainter returns a painter for the current context.
func NewPainter(gl glapi.API) (*Painter, error) {
	program, err := glapi.CreateProgram(gl, vertexSource, fragmentSource)
	if err != nil {
		return nil, err
	}
	p := &Painter{gl: gl, program: program, vertexArray: gl.CreateVertexArray(), buffer: gl.CreateBuffer(), size: gl.UniformLocation(program, "size")}
	gl.BindVertexArray(p.vertexArray)
	gl.BindBuffer(glapi.ArrayBuffer, p.buffer)
	for i := range quadBytes / 16 {
		gl.InstanceAttribute(uint32(i), glapi.Float, int32(quadBytes), int32(16*i))
	}
	if p.sheet, err = glapi.NewTexture(gl, glapi.RGBA8, sheetWidth, sheetHeight, 1, 1); err != nil {
		p.Release()
		return nil, err
	}
	return p, nil
}

// Paint draws the last frame of u.
func (p *Painter) Paint(u *UI) error {
	if err := p.upload(u.glyphs); err != nil {
		return err
	}
	gl, window := p.gl, u.pixels(u.Window)
	gl.Viewport(0, 0, int32(window[2]), int32(window[3]))
	start := 0
	for _, l := range u.layers {
		if quads := u.quads[start:l.end]; len(quads) > 0 {
			before := glapi.BeginDraw(gl, true) // each time, since what draws between the layers resets the blending
			gl.UseProgram(p.program)
			gl.UniformFloats(p.size, glapi.Vec4, window[:])
			gl.BindVertexArray(p.vertexArray)
			gl.BindBuffer(glapi.ArrayBuffer, p.buffer)
			before.BindArray(0, cmp.Or(l.texture, p.sheet), 0)
			gl.StreamBuffer(len(quads)*quadBytes, unsafe.Slice((*byte)(unsafe.Pointer(&quads[0])), len(quads)*quadBytes))
			gl.DrawStrips(4, int32(len(quads)))
			before.Restore()
		}
		start = l.end
		if l.after != nil {
			gl.SetEnabled(glapi.ScissorTest, true)
			gl.Scissor(int32(l.clip[0]), int32(window[3]-l.clip[3]), int32(l.clip[2]-l.clip[0]), int32(l.clip[3]-l.clip[1]))
			l.after()
			gl.SetEnabled(glapi.ScissorTest, false)
		}
	}
	return nil
}

// upload sends the rows of the sheet that have new glyphs.
func (p *Painter) upload(g *glyphs) error {
	top, bottom := g.dirty.Min.Y, g.dirty.Max.Y
	if p.glyphs != g {
		top, bottom = 0, g.shelfBottom
	}
	p.glyphs, g.dirty.Max = g, g.dirty.Min
	if top == bottom {
		return nil
	}
	coverage := g.sheet.Pix[top*sheetWidth : bottom*sheetWidth]
	pixels := make([]byte, 4*len(coverage))
	for i, a := range coverage {
		pixels[4*i+3] = a
	}
	return glapi.WithTexture(p.gl, p.sheet, func() { p.gl.TexSubImage3D(0, int32(top), 0, sheetWidth, int32(bottom-top), pixels) })
}

// Release frees the painter.
func (p *Painter) Release() {
	p.gl.DeleteProgram(p.program)
	p.gl.DeleteVertexArray(p.vertexArray)
	p.gl.DeleteBuffer(p.buffer)
	p.gl.DeleteTexture(p.sheet)
}
