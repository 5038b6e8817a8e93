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

// borrowedUnit is what a texture unit had bound, if it is used.
type borrowedUnit struct {
	used     bool
	sampler  uint32
	ours     uint32             // the sampler that it has now
	textures [4]borrowedTexture // filled from the start
}

type borrowedTexture struct {
	target TextureTarget
	name   uint32
}

// BeginDraw sets up blending of premultiplied colour with no depth writes. Until
// Restore, the caller may bind a program, a vertex array and an array buffer, and
// textures through the result.
//
// To tell how it blends and what it masks, a browser has to wait for its GPU process. With
// unasked, Restore leaves those at GL's defaults.
func BeginDraw(gl API, unasked bool) DrawState {
	get := func(name uint32) uint32 { return uint32(gl.GetInteger(name)) }
	s := DrawState{
		gl:          gl,
		blending:    gl.IsEnabled(blend),
		writesDepth: gl.IsEnabled(depthTest) && (unasked || get(depthWritemask) != 0),
		equations:   [2]uint32{funcAdd, funcAdd},
		factors:     [4]uint32{one, 0, one, 0},
		colorMask:   [4]int32{1, 1, 1, 1},
		polygonMode: fill,
		unit:        get(activeTexture) - texture0,
		// Our flat varyings are equal at every vertex. Metal and Direct3D take the
		// first, and a browser on them spends a pass to give the last.
		provokingVertex: gl.SwapProvokingVertex(firstVertex, unasked),
	}
	s.saveBindings()
	if !unasked {
		s.equations = [2]uint32{get(blendEquationRGB), get(blendEquationAlpha)}
		s.factors = [4]uint32{get(blendSrcRGB), get(blendDstRGB), get(blendSrcAlpha), get(blendDstAlpha)}
		s.colorMask = gl.GetIntegers(colorWritemask)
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

// BindArray puts a texture array on a unit. With a sampler of 0 it is read with its own settings.
func (s *DrawState) BindArray(unit int, texture, sampler uint32) {
	s.Bind(unit, TextureArray, Handle{Name: texture}, sampler)
}

// Bind puts any texture on a unit, with a sampler or 0.
func (s *DrawState) Bind(unit int, target TextureTarget, texture Handle, sampler uint32) {
	gl, was := s.gl, &s.borrowed[unit]
	gl.ActiveTexture(uint32(unit))
	if !was.used {
		was.sampler = gl.GetBinding(samplerBinding)
	}
	if !was.used || was.ours != sampler {
		gl.BindSampler(uint32(unit), sampler)
	}
	was.used, was.ours = true, sampler
	for i := range was.textures {
		if t := &was.textures[i]; t.target.target == 0 {
			*t = borrowedTexture{target, gl.GetBinding(target.binding)}
		}
		if was.textures[i].target == target {
			break
		}
	}
	gl.BindTextureTo(target, texture)
}

// KeepBindings returns a function that binds the host's program, vertex array and array buffer again.
func KeepBindings(gl API) (restore func()) {
	s := DrawState{gl: gl}
	s.saveBindings()
	return s.restoreBindings
}

func (s *DrawState) saveBindings() {
	s.program, s.vertexArray, s.buffer = restorableProgram(s.gl), s.gl.GetBinding(vertexArrayBinding), s.gl.GetBinding(arrayBufferBinding)
}

func (s *DrawState) restoreBindings() {
	s.gl.UseProgram(s.program)
	s.gl.BindVertexArray(s.vertexArray)
	s.gl.BindBuffer(ArrayBuffer, s.buffer)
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
		gl.SwapProvokingVertex(s.provokingVertex, true)
	}
	for unit := range s.borrowed {
		was := &s.borrowed[unit]
		if !was.used {
			continue
		}
		gl.ActiveTexture(uint32(unit))
		gl.BindSampler(uint32(unit), was.sampler)
		for _, t := range was.textures {
			if t.target.target != 0 {
				gl.BindTextureTo(t.target, Handle{Name: t.name})
			}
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
	s.restoreBindings()
}
