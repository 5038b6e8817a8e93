package compact

import (
	"cmp"
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
)

// Blocks hold colour times alpha, which says too little of the colour of thin art for a linear renderer to convert.
// Where no quality settles it, such a renderer goes without a codec only for a gain that is worth the PNG's memory.
const (
	thinGap     = 3    // a clip is thin if converting costs it so many decibels
	worthGain   = 3    // in decibels, of the worst clip on such a renderer
	worthSaving = 0.25 // of the atlas's texels, which a budget can then spend on all clips
)

// prospect is what an atlas comes to with some codecs kept from linear renderers.
type prospect struct {
	texels float64
	worst  quality.DB // on a linear renderer, but for what a codec loses on any renderer
}

func (p prospect) worthLeavingFor(other prospect) bool {
	return other.texels <= (1-worthSaving)*p.texels || other.worst >= p.worst+worthGain
}

// spareLinear keeps codecs from linear renderers where that is worth it, and reports whether it did. Common is the
// quality that a budget has given the clips with no target, or 0 if their scales are fixed.
func (j *job) spareLinear(ctx context.Context, common quality.DB) (bool, error) {
	if !j.options.converted() || j.options.Quality > 0 {
		return false, nil
	}
	enough := quality.Plain
	if common > 0 {
		enough = quality.Good
	}
	thinnest, err := j.thinnest(ctx, common, enough)
	if thinnest == nil || err != nil {
		return false, err
	}
	prospects := make([]prospect, len(thinnest)+1)
	for n := range prospects {
		if prospects[n], err = j.prospectWithout(ctx, thinnest[:n], common); err != nil {
			return false, err
		}
	}
	for n, c := range thinnest {
		if prospects[n].worst >= enough || !slices.ContainsFunc(prospects[n+1:], prospects[n].worthLeavingFor) {
			return n > 0, nil
		}
		j.giveUp(c.shortfall)
	}
	return true, nil
}

// thinnest returns, for each codec that linear renderers take, the clip that loses most by that. The worst comes first, and
// must go first, lest they fall back on it. It returns nil where the thin clips are too good and too small for any
// prospect to be worth trying, which is slow.
func (j *job) thinnest(ctx context.Context, common, enough quality.DB) (thinnest []conversion, err error) {
	var texels, thinTexels float64
	worst := quality.Equal
	for i := range j.trials {
		t := &j.trials[i]
		texels += t.area(j.scales[i])
		if t.target(0) != 0 {
			continue
		}
		conversions, worstThin, err := t.convert(ctx, j.scales[i])
		if err != nil {
			return nil, err
		}
		if worstThin < quality.Equal {
			thinTexels, worst = thinTexels+t.area(j.scales[i]), min(worst, worstThin)
		}
		if thinnest == nil {
			thinnest = conversions
		}
		for n, c := range conversions {
			if c.gap > thinnest[n].gap {
				thinnest[n] = c
			}
		}
	}
	if common == 0 && worst >= enough || common > 0 && worst > common-worthGain && thinTexels < worthSaving*texels {
		return nil, nil
	}
	slices.SortStableFunc(thinnest, func(a, b conversion) int { return cmp.Compare(a.reached, b.reached) })
	return thinnest, nil
}

// conversion is how a linear renderer draws a clip from a codec.
type conversion struct {
	shortfall
	gap quality.DB // by which it falls behind other renderers
}

// convert tries each codec that linear renderers take. It also returns the worst of those that are thinGap behind.
func (t *trials) convert(ctx context.Context, at scale) (conversions []conversion, worstThin quality.DB, err error) {
	clip, bias := t.witnesses()
	try, share := t.trying(ctx, clip, at), float64(at.texels.X)/float64(t.Width)
	worstThin = quality.Equal
	for _, codec := range t.options.convertible() {
		converted, err := try(showing{codec, true})
		onOthers, othersErr := try(showing{codec, false})
		if err := cmp.Or(err, othersErr); err != nil {
			return nil, 0, err
		}
		short := shortfall{verdict: verdict{showing{codec, true}, converted}, clip: t.ID, share: share}
		conversions = append(conversions, conversion{short, onOthers - converted})
		if onOthers-converted >= thinGap {
			worstThin = min(worstThin, converted+bias)
		}
	}
	return conversions, worstThin, nil
}

func (j *job) prospectWithout(ctx context.Context, spared []conversion, common quality.DB) (prospect, error) {
	options := j.options
	for _, c := range spared {
		options.srgbOnly = append(slices.Clip(options.srgbOnly), c.codec)
	}
	p := prospect{worst: cmp.Or(common, quality.Equal)}
	for i, t := range j.trials {
		at := j.scales[i]
		if len(spared) > 0 { // what was learnt of the weakest showing may not hold for the next
			t.options, t.ranked, t.bias = &options, nil, 0
		}
		if t.target(0) != 0 {
			p.texels += t.area(at)
			continue
		}
		if common > 0 {
			step, err := t.confirm(ctx, common)
			if err != nil {
				return p, err
			}
			at = t.scales[step]
		}
		_, worstThin, err := t.convert(ctx, at)
		clip, bias := t.witnesses()
		asPNG, pngErr := t.trying(ctx, clip, at)(showing{linear: true})
		if err := cmp.Or(err, pngErr); err != nil {
			return p, err
		}
		p.texels, p.worst = p.texels+t.area(at), min(p.worst, worstThin, asPNG+bias)
	}
	return p, nil
}
