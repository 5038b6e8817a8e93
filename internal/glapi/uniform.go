package glapi

// Uniform is one that a linked program reads.
type Uniform struct {
	Name  string // with [0] after that of an array
	Kind  uint32
	Count int // of elements that the program may read
}

// Int is GL's number for that kind of uniform.
const Int = 0x1404

// TextureTarget is a kind of texture.
type TextureTarget struct {
	Name            string
	target, binding uint32
}

// The targets that OpenGL 3.3 and WebGL2 both have.
var (
	Texture2D    = TextureTarget{"GL_TEXTURE_2D", 0x0DE1, 0x8069}
	Texture3D    = TextureTarget{"GL_TEXTURE_3D", 0x806F, 0x806A}
	TextureCube  = TextureTarget{"GL_TEXTURE_CUBE_MAP", 0x8513, 0x8514}
	TextureArray = TextureTarget{"GL_TEXTURE_2D_ARRAY", 0x8C1A, 0x8C1D}
)

// Sampler returns the kind of texture that a uniform reads, if it is a sampler of floats or of shadows.
func (u Uniform) Sampler() (TextureTarget, bool) {
	switch u.Kind {
	case 0x8B5E, 0x8B62:
		return Texture2D, true
	case 0x8B5F:
		return Texture3D, true
	case 0x8B60, 0x8DC5:
		return TextureCube, true
	case 0x8DC1, 0x8DC4:
		return TextureArray, true
	}
	return TextureTarget{}, false
}

// FloatKind is a kind of uniform that [API.UniformFloats] can set.
type FloatKind struct {
	Side   int // a vector's length, or a square matrix's side
	Matrix bool
}

// Vec4 is the kind of a vec4, or of an array of them.
var Vec4 = FloatKind{Side: 4}

// Size returns how many floats one value takes.
func (k FloatKind) Size() int {
	if k.Matrix {
		return k.Side * k.Side
	}
	return k.Side
}

// Floats says how to set a uniform from floats, if that can be done.
func (u Uniform) Floats() (FloatKind, bool) {
	const vec2, boolean, mat2 = 0x8B50, 0x8B56, 0x8B5A // each is followed by its larger kinds
	switch kind := int(u.Kind); {
	case kind == Float:
		return FloatKind{Side: 1}, true
	case kind >= vec2 && kind < vec2+3:
		return FloatKind{Side: kind - vec2 + 2}, true
	case kind >= boolean && kind < boolean+4:
		return FloatKind{Side: kind - boolean + 1}, true
	case kind >= mat2 && kind < mat2+3:
		return FloatKind{Side: kind - mat2 + 2, Matrix: true}, true
	}
	return FloatKind{}, false
}

// A ShaderError is the log of a shader that did not compile or link.
type ShaderError struct{ Log string }

func (e *ShaderError) Error() string { return "the driver refused a shader: " + e.Log }
