package atlasformat

import "github.com/vfxatlas/vfxatlas/internal/jsondoc"

// Suffix ends the name of every manifest file; the category comes before it.
const Suffix = ".manifest.json"

// version is the newest manifest version that this package reads.
const version = 3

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
	Category string  // the atlas's name; required
	Format   Format  // required
	AtlasDir string  // passed through; never used to find images
	Pages    []Page  // Packed only; a page's position is its slice
	Layers   []Layer // one for each clip; may be empty
	// MotionPages are the images of a Packed atlas's motion vectors, or nil if it has none.
	// They have no codecs.
	MotionPages []Page
	// LinearBlocks says that the pages' codec files are in the sRGB formats, for a
	// renderer that lights in linear space. If it is false, they are for one that does not.
	LinearBlocks bool
	// SRGBOnly lists the codecs whose files would lose too much if a linear renderer converted them, so that
	// it takes another form. It is nil if there are none.
	SRGBOnly []Codec

	source            jsondoc.Value
	sourceVersion     int // 0 without a source
	sourceMotionPages []Page
	sourcePages       []Page // as read; nil unless the source is Packed
}

// Page is one image of a packed atlas.
type Page struct {
	File          string     // relative to the manifest, with forward slashes
	Width, Height int        // in texels; the file must have exactly this size
	Codecs        CodecFiles // the same page, block-compressed; zero if there is only the PNG
}

// Layer is a manifest's entry for one clip. [Parse] fills in every default. In a Layer that you
// build, an empty Alpha, Blend, Filter or Direction stands for its default too.
type Layer struct {
	ComponentID string            // the clip's id; required, and unique in the manifest
	FrameCount  int               // frames stored, before Direction is unrolled; 1 or more
	FPS         float64           // may be 0 only with Durations, for one frame, or if Parameterized
	Durations   []float64         // milliseconds for each stored frame; overrides FPS unless nil
	LoopMode    LoopMode          // required
	Direction   Direction         // empty means Forward
	Pivot       Point             // zero is the top left; Parse gives the centre if the file has none
	Alpha       Alpha             // what the PNG holds; empty means Straight
	Blend       Blend             // empty means BlendAlpha
	Filter      Filter            // empty means FilterLinear
	Anchors     map[string]Anchor // by name; may be nil
	BakedAt     string            // a date, the digits of a number, or empty

	Peak float64 // as in Clip; zero means 1
	Ship Ship    // zero leaves it to the command
	// MotionRange is the Range of the clip's [Motion], or 0 if it has no motion vectors.
	// A grid has them in a second image, of the same grid, whose name ends in [MotionSuffix].
	MotionRange float64

	// Grid only.
	LayerIndex                   int // the slice of its image; unique in the manifest
	TileSize, GridCols, GridRows int // a frame's side in pixels, and the tiles across and down

	// Packed only.
	Width, Height int     // the canvas, in pixels
	Frames        []Frame // as stored; nil in a grid
	TexelSize     Point   // as in Clip; zero means 1
	TexelOrigin   Point   // as in Clip
	MotionFrames  []Frame // on the MotionPages: for each frame, the vectors to the next stored one

	source        jsondoc.Value
	sourceVersion int     // 0 without a source
	sourceFrames  []Frame // as read; nil unless the source is Packed
	sourceMotion  []Frame
	extras        []extra // edits to lay over the source
}

// Ship is how far the compact command may reduce one clip. A field that is zero is not set.
type Ship struct {
	Quality  float64 // in decibels; it stands in for the command's quality, also under a budget
	MinScale float64 // the clip is stored at no less, up to 1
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
