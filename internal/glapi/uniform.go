package glapi

// Uniform is one that a linked program reads.
type Uniform struct {
	Name  string // with [0] after that of an array
	Kind  uint32
	Count int // of elements that the program may read
}

// GL's numbers for the kinds of uniform that are not set from floats.
const (
	Int       = 0x1404
	Sampler2D = 0x8B5E
)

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
