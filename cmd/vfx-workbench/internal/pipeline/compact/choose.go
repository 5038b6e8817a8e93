package compact

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
)

// shortfall is why an atlas goes without a codec.
type shortfall struct {
	codec           atlasformat.Codec
	clip            string
	reached, wanted quality.DB
}

// pixelArtQuality is what blocks must keep of enlarged pixel art, if no quality is asked for.
const pixelArtQuality = 40

func (t *trials) enlarged() bool { return t.scales[0].pixel > 0 }

// target returns the quality that a clip must reach, or 0 for none.
func (t *trials) target(common quality.DB) quality.DB {
	if common == 0 && t.enlarged() && len(t.options.Codecs) > 0 {
		common = pixelArtQuality
	}
	return cmp.Or(quality.DB(t.ship.Quality), common)
}

// scaleAll stores each clip at the one scale that was asked for, or at its own.
func (j *job) scaleAll() {
	for i := range j.trials {
		t := &j.trials[i]
		j.scales[i] = t.scales[0]
		if share := cmp.Or(j.options.Scale, 1); t.Filter != atlasformat.FilterNearest && share > t.ship.MinScale {
			j.scales[i] = scaleAt(t.Clip.Clip, share, math.Round)
		}
	}
}

// meetQuality stores each clip as small as it can be at its target, and leaves those that have none as they
// are. A codec in which a clip falls short at its full size is given up.
func (j *job) meetQuality(ctx context.Context, common quality.DB, progress parallel.Meter) error {
	for i := range j.trials {
		t := &j.trials[i]
		target := t.target(common)
		if target == 0 {
			continue
		}
		step, err := t.settle(ctx, target)
		if err != nil {
			return err
		}
		reached, codec, err := t.worst(ctx, t.Clip, step, target+trialMargin)
		if err != nil {
			return err
		}
		if reached < target+trialMargin && codec != "" {
			j.short = append(j.short, shortfall{codec, t.ID, reached, target})
			j.options.Codecs = slices.DeleteFunc(slices.Clone(j.options.Codecs), func(c atlasformat.Codec) bool { return c == codec })
			return j.meetQuality(ctx, common, progress)
		}
		j.scales[i] = t.scales[step]
		progress(float64(i+1) / float64(len(j.trials)))
	}
	if j.holdTrueSizes() {
		return j.meetQuality(ctx, common, progress)
	}
	return nil
}

// holdTrueSizes reports whether pixel art has been left enlarged for a codec's sake, at more memory than
// the atlas would take with no codec. It then allows that art only its true size.
func (j *job) holdTrueSizes() bool {
	var now, least float64
	for i := range j.trials {
		t, s := &j.trials[i], j.scales[i]
		now += t.area(s)
		if t.enlarged() {
			s = t.scales[0]
		}
		least += t.area(s)
	}
	const plainAgainstBlocks = 4
	if least == now || plainAgainstBlocks*least > now {
		return false
	}
	for i := range j.trials {
		if t := &j.trials[i]; t.enlarged() {
			t.scales, j.scales[i] = t.scales[:1], t.scales[0]
		}
	}
	return true
}
