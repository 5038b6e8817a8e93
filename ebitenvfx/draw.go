package ebitenvfx

import (
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// DrawOptions say when, where and how a clip is drawn. The zero value, or nil, draws its
// first frame as it is, with its pivot at the origin.
type DrawOptions struct {
	// GeoM takes the clip to the destination. It works on pixels of the clip's canvas, counted
	// from the pivot, so scaling and rotating happen about the pivot.
	GeoM ebiten.GeoM

	// ColorScale multiplies the colour, which is premultiplied. Its ScaleAlpha fades a clip
	// of either blend. The zero value changes nothing.
	ColorScale ebiten.ColorScale

	// Blend takes the place of the clip's own blend. The zero value keeps that, and lets alpha
	// and additive clips share a draw call.
	Blend ebiten.Blend

	// Age moves a oneshot or a loop.
	Age time.Duration

	// Param moves a parameterized clip, from 0 to 1.
	Param float64

	// Progress plays a clip of any loop mode once as it goes from 0 to 1, which fits the clip
	// to a particle's lifetime. Unless it is 0, Age and Param are not used.
	Progress float64

	// CrossFade fades from each frame into the next, along the clip's motion vectors if it
	// has them. The zero value shows whole frames.
	CrossFade bool

	// IgnoreMotion cross-fades as if the clip had no vectors, which takes less work.
	IgnoreMotion bool
}

var defaultOptions DrawOptions

func orDefault(options *DrawOptions) *DrawOptions {
	if options == nil {
		return &defaultOptions
	}
	return options
}

var spareBatches = sync.Pool{New: func() any { return new(Batch) }}

// Draw draws a clip on dst. It can be mixed freely with Ebitengine's own drawing. Ebitengine
// joins calls until the atlas changes, or whether frames fade; a [Batch] joins those too.
func Draw(dst *ebiten.Image, clip *Clip, options *DrawOptions) {
	batch := spareBatches.Get().(*Batch)
	batch.Add(clip, options)
	batch.Flush(dst)
	spareBatches.Put(batch)
}
