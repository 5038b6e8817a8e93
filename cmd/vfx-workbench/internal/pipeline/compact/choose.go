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

// shortfall is why an atlas goes without a codec, or why linear renderers do. For those, no codec means all.
type shortfall struct {
	verdict
	clip     string
	wanted   quality.DB // 0 if the clip has no target
	share    float64    // of its size, at which such a clip was tried
	enlarged bool       // it is pixel art, which was tried only at its true size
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

// chooseScales settles the scales and the forms of a job that no budget ties to others.
func (j *job) chooseScales(ctx context.Context, progress parallel.Meter) error {
	if err := j.meetQuality(ctx, j.options.Quality, progress); err != nil {
		return err
	}
	spared, err := j.spareLinear(ctx, 0)
	if !spared {
		return err
	}
	return j.meetQuality(ctx, j.options.Quality, func(float64) {}) // linear renderers may now draw the PNG in another way
}

// meetQuality stores each clip as small as it can be at its target, and leaves those that have none as they
// are. A form in which a clip falls short at its full size is given up.
func (j *job) meetQuality(ctx context.Context, common quality.DB, progress parallel.Meter) error {
	for i := range j.trials {
		short, err := j.choose(ctx, i, j.trials[i].target(common))
		if err != nil {
			return err
		}
		if short != nil {
			j.giveUp(*short)
			return j.meetQuality(ctx, common, progress)
		}
		progress(float64(i+1) / float64(len(j.trials)))
	}
	if j.holdTrueSizes() {
		return j.meetQuality(ctx, common, progress)
	}
	return nil
}

// choose gives a clip its scale, unless a form falls short at any.
func (j *job) choose(ctx context.Context, i int, target quality.DB) (*shortfall, error) {
	t := &j.trials[i]
	if target == 0 {
		return nil, nil
	}
	step, err := t.settle(ctx, target)
	if err != nil {
		return nil, err
	}
	lossy := slices.DeleteFunc(j.options.showings(), func(s showing) bool { return s.codec == "" && (!s.linear || !j.options.converted()) })
	short, err := t.shortOf(ctx, t.Clip, target+trialMargin, step, lossy)
	if short != nil {
		return &shortfall{verdict: *short, clip: t.ID, wanted: target, enlarged: t.scales[step].pixel > 0}, err
	}
	j.scales[i] = t.scales[step]
	return nil, nil
}

// giveUp leaves a codec out. If it falls short only when it is converted, only linear renderers go without.
func (j *job) giveUp(s shortfall) {
	o := &j.options
	s.linear = s.linear && !o.Linear
	switch {
	case s.codec == "":
		o.srgbOnly = o.Codecs
	case s.linear:
		o.srgbOnly = append(slices.Clip(o.srgbOnly), s.codec)
	default:
		o.Codecs = slices.DeleteFunc(slices.Clone(o.Codecs), func(c atlasformat.Codec) bool { return c == s.codec })
	}
	j.short = append(j.short, s)
	for i := range j.trials {
		j.trials[i].ranked = nil
	}
}

// holdTrueSizes reports whether pixel art has been left enlarged for a codec's sake, at more memory than
// the atlas would take with no codec. It then allows that art only its true size.
func (j *job) holdTrueSizes() bool {
	if !slices.ContainsFunc(j.trials, func(t trials) bool { return t.enlarged() }) {
		return false
	}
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
