package glapi

// MaxUnits is how many texture units a [DrawState] can borrow.
const MaxUnits = 16 // all that WebGL2 promises

// switches are the capabilities that would spoil a sprite. Depth, stencil and
// scissor tests are not among them: those say where the host wants it.
var switches = [...]uint32{
	cullFace, rasterizerDiscard, sampleAlphaToCoverage,
	// Desktop only from here.
	sampleAlphaToOne, colorLogicOp, polygonSmooth,
	clipDistance0, clipDistance0 + 1, clipDistance0 + 2, clipDistance0 + 3,
	clipDistance0 + 4, clipDistance0 + 5, clipDistance0 + 6, clipDistance0 + 7,
}

const webSwitches = 3

// DrawState is what a host had set before we drew.
type DrawState struct {
	gl                           API
	switchedOn                   [len(switches)]bool
	blending, writesDepth        bool
	equations                    [2]uint32
	factors                      [4]uint32
	colorMask                    [4]int32
	polygonMode                  uint32
	program, vertexArray, buffer uint32
	unit                         uint32
	provokingVertex              uint32
	borrowed                     [MaxUnits]borrowedUnit
}

// borrowedUnit is what a texture unit had bound, if target is set.
type borrowedUnit struct{ target, texture, sampler uint32 }

// BeginDraw sets up blending of premultiplied colour with no depth writes. Until
// Restore, the caller may bind a program, a vertex array and an array buffer, and
// textures through the result.
func BeginDraw(gl API) DrawState {
	get := func(name uint32) uint32 { return uint32(gl.GetInteger(name)) }
	s := DrawState{
		gl:          gl,
		blending:    gl.IsEnabled(blend),
		writesDepth: gl.IsEnabled(depthTest) && get(depthWritemask) != 0, // a browser is slow to tell the mask
		equations:   [2]uint32{get(blendEquationRGB), get(blendEquationAlpha)},
		factors:     [4]uint32{get(blendSrcRGB), get(blendDstRGB), get(blendSrcAlpha), get(blendDstAlpha)},
		colorMask:   gl.GetIntegers(colorWritemask),
		polygonMode: fill,
		program:     restorableProgram(gl),
		vertexArray: gl.GetBinding(vertexArrayBinding),
		buffer:      gl.GetBinding(arrayBufferBinding),
		unit:        get(activeTexture) - texture0,
		// Our flat varyings are equal at every vertex. Metal and Direct3D take the
		// first, and a browser on them spends a pass to give the last.
		provokingVertex: gl.SwapProvokingVertex(firstVertex),
	}
	relevant := switches[:webSwitches]
	if gl.Desktop() {
		relevant = switches[:]
		if s.polygonMode = get(polygonMode); s.polygonMode != fill {
			gl.PolygonMode(fill)
		}
	}
	for i, capability := range relevant {
		if s.switchedOn[i] = gl.IsEnabled(capability); s.switchedOn[i] {
			gl.SetEnabled(capability, false)
		}
	}
	gl.SetEnabled(blend, true)
	gl.BlendEquationSeparate(funcAdd, funcAdd)
	gl.BlendFuncSeparate(one, oneMinusSrcAlpha, one, oneMinusSrcAlpha)
	gl.ColorMask(true, true, true, true)
	if s.writesDepth {
		gl.DepthMask(false)
	}
	return s
}

// BindArray puts a texture array on a unit, to be read with its own settings. A unit
// serves either this or Bind2D until Restore.
func (s *DrawState) BindArray(unit int, texture uint32) {
	s.borrow(unit, textureBinding2DArray, 0)
	s.gl.BindTexture(texture)
}

// Bind2D is BindArray for a 2D texture, with one sampler for the unit, or 0.
func (s *DrawState) Bind2D(unit int, texture Handle, sampler uint32) {
	s.borrow(unit, textureBinding2D, sampler)
	s.gl.BindTexture2D(texture)
}

func (s *DrawState) borrow(unit int, target, sampler uint32) {
	s.gl.ActiveTexture(uint32(unit))
	if s.borrowed[unit].target == 0 {
		s.borrowed[unit] = borrowedUnit{target, s.gl.GetBinding(target), s.gl.GetBinding(samplerBinding)}
		s.gl.BindSampler(uint32(unit), sampler)
	}
}

func restorableProgram(gl API) uint32 {
	program := gl.GetBinding(currentProgram)
	if program != 0 && gl.ProgramDoomed(program) {
		return 0
	}
	return program
}

// Restore puts the host's state back.
func (s *DrawState) Restore() {
	gl := s.gl
	for i, on := range s.switchedOn {
		if on {
			gl.SetEnabled(switches[i], true)
		}
	}
	if s.polygonMode != fill {
		gl.PolygonMode(s.polygonMode)
	}
	if s.provokingVertex != firstVertex {
		gl.SwapProvokingVertex(s.provokingVertex)
	}
	for unit, was := range s.borrowed {
		if was.target == 0 {
			continue
		}
		gl.ActiveTexture(uint32(unit))
		gl.BindSampler(uint32(unit), was.sampler)
		if was.target == textureBinding2D {
			gl.BindTexture2D(Handle{Name: was.texture})
		} else {
			gl.BindTexture(was.texture)
		}
	}
	gl.ActiveTexture(s.unit)
	gl.SetEnabled(blend, s.blending)
	gl.BlendEquationSeparate(s.equations[0], s.equations[1])
	gl.BlendFuncSeparate(s.factors[0], s.factors[1], s.factors[2], s.factors[3])
	gl.ColorMask(s.colorMask[0] != 0, s.colorMask[1] != 0, s.colorMask[2] != 0, s.colorMask[3] != 0)
	if s.writesDepth {
		gl.DepthMask(true)
	}
	gl.UseProgram(s.program)
	gl.BindVertexArray(s.vertexArray)
	gl.BindBuffer(ArrayBuffer, s.buffer)
}
