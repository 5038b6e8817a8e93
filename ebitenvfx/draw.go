package ebitenvfx

import (
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// DrawOptions say when, where and how a clip is drawn. The zero value, or nil, draws its
// first frame as it is, with its pivot at the origin.
type DrawOptions struct {
	// GeoM takes the clip to the destination. It works on pixels of the clip's canvas, counted
	// from the pivot, so scaling and rotating happen about the pivot. The zero value puts
	// the pivot at 0, 0.
	GeoM ebiten.GeoM

	// ColorScale multiplies the colour, which is premultiplied. Its ScaleAlpha fades a clip
	// of either blend. The zero value changes nothing.
	ColorScale ebiten.ColorScale

	// Blend takes the place of the clip's own blend. The zero value keeps that, and lets alpha
	// and additive clips share a draw call. Only the box around a frame's visible texels is
	// drawn, so a blend such as BlendCopy leaves the rest of the canvas alone.
	Blend ebiten.Blend

	// BlendAs draws the clip as if it had that blend, unless it is empty. Unlike ebiten.BlendLighter,
	// atlasformat.BlendAdditive adds no alpha, so it also glows on a transparent layer.
	BlendAs atlasformat.Blend

	// Age is how long a oneshot or a loop has played. At 0 it shows its first frame.
	Age time.Duration

	// Param moves a parameterized clip, from its first frame at 0 to its last at 1. Other
	// values are held within those.
	Param float64

	// Progress plays a clip of any loop mode once as it goes from 0 to 1, which fits the clip
	// to a particle's lifetime. At 0 it is unset and Age or Param counts, so leave those at 0
	// when you use it.
	Progress float64

	// CrossFade fades from each frame into the next, along the clip's motion vectors if it
	// has them. The zero value shows whole frames.
	CrossFade bool

	// IgnoreMotion cross-fades as if the clip had no vectors, which takes less work. The zero
	// value uses them. It does nothing without CrossFade.
	IgnoreMotion bool
	// DisableMipmaps reads only the full-size art, which takes less work but shimmers below half its size.
	DisableMipmaps bool

	// Ramp recolours the art before ColorScale, unless it is nil.
	Ramp *Ramp
	// Glow brightens the art's brightest parts by that many stops, and leaves its dark ones dark.
	Glow float32
	// Erode eats the art away as it goes from 0 to 1, thinnest parts first, with a soft edge.
	Erode float32
	// Material takes the place of ColorScale's multiplication, unless it is nil. It is given Custom.
	// A change of either starts a new draw call.
	Material *Material
	Custom   [4]float32
}

var defaultOptions DrawOptions

func orDefault(options *DrawOptions) *DrawOptions {
	if options == nil {
		return &defaultOptions
	}
	return options
}

var spareBatches = sync.Pool{New: func() any { return new(Batch) }}

// Draw draws a clip on dst. The options may be nil, and a clip that is nil or gone draws nothing.
//
// It can be mixed freely with Ebitengine's own drawing. Ebitengine joins calls for as long as they need the
// same shader; a [Batch] also joins those that do not.
func Draw(dst *ebiten.Image, clip *Clip, options *DrawOptions) {
	batch := spareBatches.Get().(*Batch)
	batch.Add(clip, options)
	batch.Flush(dst)
	spareBatches.Put(batch)
}
