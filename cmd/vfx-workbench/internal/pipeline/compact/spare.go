package compact

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
)

// spareLinear keeps from linear renderers each codec that would spoil a clip with no target for them, at its present
// scale. Blocks hold colour times alpha, which says too little of the colour of thin art. It reports whether there was one.
func (j *job) spareLinear(ctx context.Context, enough quality.DB) (spared bool, err error) {
	for i := range j.trials {
		t := &j.trials[i]
		if t.target(j.options.Quality) != 0 {
			continue
		}
		spoilt, err := t.spoiltCodecs(ctx, j.scales[i], enough)
		if err != nil {
			return false, err
		}
		for _, v := range spoilt {
			j.giveUp(shortfall{v, t.ID, enough, false})
			spared = true
		}
	}
	return spared, nil
}

// spoiltCodecs lists those that converting spoils, and with them any that is no better, lest a renderer fall back on it.
func (t *trials) spoiltCodecs(ctx context.Context, at scale, enough quality.DB) ([]verdict, error) {
	var all []verdict
	bestSpoilt, try := quality.DB(-1), t.trying(ctx, t.fewFrames(), at)
	for _, codec := range t.options.convertible() {
		converted, err := try(showing{codec, true})
		if err != nil {
			return nil, err
		}
		all = append(all, verdict{showing{codec, true}, converted})
		if converted >= enough {
			continue
		}
		spoilt, err := t.spoiltByConverting(ctx, at, codec, converted)
		if err != nil {
			return nil, err
		}
		if spoilt {
			bestSpoilt = max(bestSpoilt, converted)
		}
	}
	return slices.DeleteFunc(all, func(v verdict) bool { return v.reached > bestSpoilt }), nil
}

// spoiltByConverting reports whether what a linear renderer makes of a codec is worse than what other renderers do, is
// so much worse than the PNG that four times the memory is worth it, and would gain little from a larger scale.
func (t *trials) spoiltByConverting(ctx context.Context, at scale, codec atlasformat.Codec, converted quality.DB) (bool, error) {
	const belowOthers, belowPNG, littleGain = 3, 5, 4
	onOthers, err := t.trying(ctx, t.fewFrames(), at)(showing{codec, false})
	if err != nil || converted >= onOthers-belowOthers {
		return false, err
	}
	unconverted, options := *t, *t.options
	unconverted.options, options.srgbOnly = &options, options.Codecs
	asPNG, err := unconverted.trying(ctx, t.fewFrames(), at)(showing{linear: true})
	if err != nil || converted >= asPNG-belowPNG {
		return false, err
	}
	atFullSize, err := t.trying(ctx, t.fewFrames(), t.scales[t.last()])(showing{codec, true})
	return atFullSize < converted+littleGain, err
}
