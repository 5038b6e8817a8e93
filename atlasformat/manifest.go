// Package atlasformat is the manifest that describes a baked atlas, and the
// clip model that every kind of atlas is played through.
//
// An atlas root holds <category>.manifest.json and the images that it lists.
// [Parse] reads and validates a manifest. [Manifest.Marshal] writes it back,
// changing only what was edited. [Manifest.Clips] turns its layers into
// [Clip] values: a canvas, a pivot, timing, and a rectangle for each frame.
//
// The file manifest.schema.json in this folder describes the same format to
// editors.
package atlasformat

import "github.com/vfxatlas/vfxatlas/atlasformat/internal/jsondoc"

// Suffix ends the name of every manifest file; the category comes before it.
const Suffix = ".manifest.json"

// version is the newest manifest version that this package reads.
const version = 2

// Format says how an atlas stores its frames.
type Format string

// The formats that can be read.
const (
	Grid   Format = "png-grid"   // an image per layer, cut into square tiles
	Packed Format = "png-packed" // trimmed frames on shared pages
)

// Manifest describes one atlas. One that came from [Parse] also remembers the
// fields that this package does not know.
type Manifest struct {
	Category string
	Format   Format
	AtlasDir string // passed through; never used to find images
	Pages    []Page // Packed only; a page's position is its slice
	Layers   []Layer
	// MotionPages are the images of a Packed atlas's motion vectors. They have no codecs.
	MotionPages []Page
	// LinearBlocks says that the pages' codec files are in the sRGB formats, for a
	// renderer that lights in linear space.
	LinearBlocks bool

	source            jsondoc.Value
	sourceVersion     int // 0 without a source
	sourceMotionPages []Page
	sourcePages       []Page // as read; nil unless the source is Packed
}

// Page is one image of a packed atlas.
type Page struct {
	File          string // relative to the manifest, with forward slashes
	Width, Height int
	Codecs        CodecFiles // the same page, block-compressed
}

// Layer is one effect of a manifest. [Parse] fills in every default, and
// [Manifest.Marshal] takes an empty Alpha, Blend, Filter or Direction for one.
type Layer struct {
	ComponentID string
	FrameCount  int // frames stored, before Direction is unrolled
	FPS         float64
	Durations   []float64 // milliseconds per stored frame; overrides FPS
	LoopMode    LoopMode
	Direction   Direction
	Pivot       Point
	Alpha       Alpha
	Blend       Blend
	Filter      Filter
	Anchors     map[string]Anchor
	BakedAt     string // a date, or the digits of a number

	// MotionRange is that of the layer's motion vectors, or 0 if it has none; see [Motion].
	// A grid has them in a second image, of the same grid, whose name ends in [MotionSuffix].
	MotionRange float64

	// Grid only.
	LayerIndex                   int
	TileSize, GridCols, GridRows int

	// Packed only.
	Width, Height int
	Frames        []Frame
	TexelSize     Point   // as in Clip
	MotionFrames  []Frame // on the MotionPages: for each frame, the vectors to the next stored one

	source        jsondoc.Value
	sourceVersion int     // 0 without a source
	sourceFrames  []Frame // as read; nil unless the source is Packed
	sourceMotion  []Frame
	sourceAnchors map[string]Anchor
	extras        []extra // edits to lay over the source
}

// IsPacked reports whether the layer lists its frames, as those of a [Packed]
// manifest do. Otherwise it has a grid, and an image of its own.
func (l *Layer) IsPacked() bool { return l.Frames != nil }

// Canvas returns the size of the layer's frames before any trimming.
func (l *Layer) Canvas() (width, height int) {
	if l.IsPacked() {
		return l.Width, l.Height
	}
	return l.TileSize, l.TileSize
}
