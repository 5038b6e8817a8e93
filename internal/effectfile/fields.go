package effectfile

import "github.com/vfxatlas/vfxatlas/atlasformat"

// Field is one thing that an emitter can say. The parser, the writer, the schema and the workbench's controls
// are loops over [Fields].
type Field struct {
	Group, Name, Help string
	// Of points to the value. Its type is the field's kind.
	Of func(*Emitter) any
	// Each number must be within Bounds. A slider covers what is Usual.
	Bounds, Usual Range
	Neutral       float64  // the value at which a curve changes nothing
	Words         []string // that a text may be; nil for any
}

// The words of playback and of plane.
const (
	ByRate   = "rate"
	OverLife = "life"

	Camera  = "camera"
	Ground  = "ground"
	Upright = "upright"
)

const (
	farthest  = 1e6 // pixels
	mostTurn  = 1e5 // degrees
	mostStops = 8
)

// Fields holds only constants and functions, so a program that plays no effects does not link it.
var Fields = []Field{
	{
		Group: "What", Name: "clip", Of: func(e *Emitter) any { return &e.Clip },
		Help: "The clip that each particle plays, as category/id.",
	},
	{
		Group: "What", Name: "name", Of: func(e *Emitter) any { return &e.Name },
		Help: "What the workbench and errors call the emitter.",
	},
	{
		Group: "When", Name: "delay", Of: func(e *Emitter) any { return &e.Delay }, Bounds: Range{0, MostSeconds}, Usual: Range{0, 2},
		Help: "Seconds from the effect's start to the first birth.",
	},
	{
		Group: "When", Name: "count", Of: func(e *Emitter) any { return &e.Count }, Bounds: Range{0, MostParticles}, Usual: Range{0, 100},
		Help: "Particles born at once. It is 1, or 0 with a rate or a spacing.",
	},
	{
		Group: "When", Name: "rate", Of: func(e *Emitter) any { return &e.Rate }, Bounds: Range{0, 1e5}, Usual: Range{0, 200},
		Help: "Particles born in each second.",
	},
	{
		Group: "When", Name: "spacing", Of: func(e *Emitter) any { return &e.Spacing }, Bounds: Range{0, farthest}, Usual: Range{0, 100},
		Help: "Pixels that the effect moves between births.",
	},
	{
		Group: "When", Name: "duration", Of: func(e *Emitter) any { return &e.Duration }, Bounds: Range{0, MostSeconds}, Usual: Range{0, 5},
		Help: "Seconds for which the rate and the spacing last. Without it, they last until the effect is stopped.",
	},
	{
		Group: "Life", Name: "life", Of: func(e *Emitter) any { return &e.Life }, Bounds: Range{0, MostSeconds}, Usual: Range{0, 5},
		Help: "Seconds that a particle lives. Without it, a oneshot lives for its length, and any other clip until the effect is stopped.",
	},
	{
		Group: "Life", Name: "release", Of: func(e *Emitter) any { return &e.Release }, Bounds: Range{0, MostSeconds}, Usual: Range{0, 2},
		Help: "Seconds over which particles that live until the stop fade out.",
	},
	{
		Group: "Playing", Name: "playback", Of: func(e *Emitter) any { return &e.Playback }, Words: []string{ByRate, OverLife},
		Help: "Whether the clip plays at its own rate, or once over the particle's life.",
	},
	{
		Group: "Playing", Name: "randomStart", Of: func(e *Emitter) any { return &e.RandomStart },
		Help: "Starts each particle at a random frame.",
	},
	{
		Group: "Playing", Name: "crossFade", Of: func(e *Emitter) any { return &e.CrossFade },
		Help: "Fades each frame into the next. It is on for a clip with motion vectors.",
	},
	{
		Group: "Where", Name: "offset", Of: func(e *Emitter) any { return &e.Offset }, Bounds: Range{-farthest, farthest}, Usual: Range{-200, 200},
		Help: "Pixels from the effect's place to the emitter's.",
	},
	{
		Group: "Where", Name: "radius", Of: func(e *Emitter) any { return &e.Radius }, Bounds: Range{0, farthest}, Usual: Range{0, 200},
		Help: "Pixels from the emitter to where a particle is born.",
	},
	{
		Group: "Where", Name: "follow", Of: func(e *Emitter) any { return &e.Follow },
		Help: "Particles move with the effect. It is on unless there is a rate or a spacing.",
	},
	{
		Group: "Motion", Name: "direction", Of: func(e *Emitter) any { return &e.Direction }, Bounds: Range{-mostTurn, mostTurn}, Usual: Range{-180, 180},
		Help: "Degrees clockwise from the effect's forward in which particles fly.",
	},
	{
		Group: "Motion", Name: "spread", Of: func(e *Emitter) any { return &e.Spread }, Bounds: Range{0, 360}, Usual: Range{0, 360},
		Help: "Degrees of the whole fan or cone around the direction.",
	},
	{
		Group: "Motion", Name: "speed", Of: func(e *Emitter) any { return &e.Speed }, Bounds: Range{-farthest, farthest}, Usual: Range{0, 1000},
		Help: "Pixels a second at birth.",
	},
	{
		Group: "Motion", Name: "gravity", Of: func(e *Emitter) any { return &e.Gravity }, Bounds: Range{-farthest, farthest}, Usual: Range{-1000, 1000},
		Help: "Pixels a second gained in each second. It does not turn with the effect.",
	},
	{
		Group: "Motion", Name: "drag", Of: func(e *Emitter) any { return &e.Drag }, Bounds: Range{0, 1000}, Usual: Range{0, 10},
		Help: "How fast particles slow down: dv/dt = gravity - drag * v.",
	},
	{
		Group: "Shape", Name: "size", Of: func(e *Emitter) any { return &e.Size }, Bounds: Range{0, 1e4}, Usual: Range{0, 4},
		Help: "How many times the clip's own size a particle is.",
	},
	{
		Group: "Shape", Name: "rotation", Of: func(e *Emitter) any { return &e.Rotation }, Bounds: Range{-mostTurn, mostTurn}, Usual: Range{-360, 360},
		Help: "Degrees clockwise at birth.",
	},
	{
		Group: "Shape", Name: "spin", Of: func(e *Emitter) any { return &e.Spin }, Bounds: Range{-mostTurn, mostTurn}, Usual: Range{-720, 720},
		Help: "Degrees clockwise in each second.",
	},
	{
		Group: "Shape", Name: "flip", Of: func(e *Emitter) any { return &e.Flip },
		Help: "Mirrors half of the particles.",
	},
	{
		Group: "Shape", Name: "stretch", Of: func(e *Emitter) any { return &e.Stretch }, Bounds: Range{0, MostSeconds}, Usual: Range{0, 0.2},
		Help: "Points a particle along its way, and draws it out by what it travels in that many seconds.",
	},
	{
		Group: "Shape", Name: "plane", Of: func(e *Emitter) any { return &e.Plane }, Words: []string{Camera, Ground, Upright},
		Help: "In 3D, whether particles face the camera, lie on the ground or stand upright.",
	},
	{
		Group: "Look", Name: "color", Of: func(e *Emitter) any { return &e.Color },
		Help: "Multiplies the art.",
	},
	{
		Group: "Look", Name: "ramp", Of: func(e *Emitter) any { return &e.Ramp },
		Help: "The name of one of the file's ramps, which recolours the art.",
	},
	{
		Group: "Look", Name: "recolor", Of: func(e *Emitter) any { return &e.Recolor },
		Help: "Takes the ramp that the game plays the effect with, if it gives one.",
	},
	{
		Group: "Look", Name: "blend", Of: func(e *Emitter) any { return &e.Blend }, Words: []string{string(atlasformat.BlendAlpha), string(atlasformat.BlendAdditive)},
		Help: "Takes the place of the clip's own blend.",
	},
	{
		Group: "Look", Name: "glow", Of: func(e *Emitter) any { return &e.Glow }, Bounds: Range{-mostStops, mostStops}, Usual: Range{0, 4},
		Help: "Stops by which the brightest parts of the art are brightened.",
	},
	{
		Group: "Look", Name: "softness", Of: func(e *Emitter) any { return &e.Softness }, Bounds: Range{0, farthest}, Usual: Range{0, 200},
		Help: "Pixels over which a particle fades as it nears what is behind it.",
	},
	{
		Group: "Over life", Name: "sizeOverLife", Of: func(e *Emitter) any { return &e.SizeOverLife }, Neutral: 1, Bounds: Range{0, 1e4}, Usual: Range{0, 3},
		Help: "Multiplies the size.",
	},
	{
		Group: "Over life", Name: "colorOverLife", Of: func(e *Emitter) any { return &e.ColorOverLife },
		Help: "Multiplies the colour.",
	},
	{
		Group: "Over life", Name: "alphaOverLife", Of: func(e *Emitter) any { return &e.AlphaOverLife }, Neutral: 1, Bounds: Range{0, 1}, Usual: Range{0, 1},
		Help: "Multiplies the alpha.",
	},
	{
		Group: "Over life", Name: "glowOverLife", Of: func(e *Emitter) any { return &e.GlowOverLife }, Bounds: Range{-mostStops, mostStops}, Usual: Range{0, 4},
		Help: "Is added to the glow.",
	},
	{
		Group: "Over life", Name: "erodeOverLife", Of: func(e *Emitter) any { return &e.ErodeOverLife }, Bounds: Range{0, 1}, Usual: Range{0, 1},
		Help: "Eats the art away, thinnest parts first.",
	},
}
