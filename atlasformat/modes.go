package atlasformat

// LoopMode says what moves a clip from frame to frame.
type LoopMode string

// The loop modes.
const (
	OneShot       LoopMode = "oneshot"       // plays once and holds its last frame
	Loop          LoopMode = "loop"          // repeats for ever
	Parameterized LoopMode = "parameterized" // follows a value from 0 to 1, not time
)

// Direction is the order in which a layer's stored frames play.
type Direction string

// The directions.
const (
	Forward  Direction = "forward"  // 0, 1, 2
	Reverse  Direction = "reverse"  // 2, 1, 0
	PingPong Direction = "pingpong" // 0, 1, 2, 1 in a loop, and otherwise 0, 1, 2, 1, 0
)

// Alpha says whether a file's colour is already multiplied by its alpha.
type Alpha string

// The alpha modes.
const (
	Straight      Alpha = "straight"      // not multiplied, as most programs save a PNG
	Premultiplied Alpha = "premultiplied" // multiplied; colour above alpha is added as light
)

// Blend says how a clip combines with what lies behind it.
type Blend string

// The blends.
const (
	BlendAlpha    Blend = "alpha"    // covers
	BlendAdditive Blend = "additive" // adds light
)

// Filter says how texels are read when a sprite is drawn larger or smaller.
type Filter string

// The filters.
const (
	FilterLinear  Filter = "linear"  // blends neighbouring texels
	FilterNearest Filter = "nearest" // keeps hard edges, for pixel art
)

// The values that a manifest may hold. An optional field's default is first.
var (
	formats     = []Format{Grid, Packed}
	loopModes   = []LoopMode{OneShot, Loop, Parameterized}
	directions  = []Direction{Forward, Reverse, PingPong}
	alphas      = []Alpha{Straight, Premultiplied}
	blends      = []Blend{BlendAlpha, BlendAdditive}
	filters     = []Filter{FilterLinear, FilterNearest}
	anchorKinds = []AnchorKind{AnchorPivot, AnchorEdge, AnchorRadial}
)
