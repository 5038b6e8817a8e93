package compact

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"sort"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/loader"
)

// trials finds how far one clip can shrink, by shrinking it. It searches on a few of the frames, and
// then settles on all of them. A step is a place in scales.
type trials struct {
	frame.Clip
	options *Options // of its job, which may give up a codec
	ship    atlasformat.Ship
	scales  []scale
	digest  string // of all that its results depend on
	memo    *memo
	bias    quality.DB          // how much better all frames do than the few, as last seen
	forms   []atlasformat.Codec // the weakest first; nil until they are ranked
	visible []image.Point       // the size of each distinct frame's art, once it is needed
	limited bool                // the page size has taken some scales away
}

// trialMargin allows for the real page, where a frame has other neighbours or shares another clip's texels.
const trialMargin = 0.05

func (t *trials) last() int { return len(t.scales) - 1 }

// fitPages drops the scales at which a frame does not fit a page. A clip that
// cannot be made to is left for the layout to refuse.
func (t *trials) fitPages(ctx context.Context) (err error) {
	overflows := func(step int) bool {
		texels, room := t.scales[step].texels, t.options.room()
		if err != nil || texels.X <= room.X && texels.Y <= room.Y {
			return false
		}
		var atlas *loader.Atlas
		if atlas, err = t.shrunk(ctx, t.Clip, t.scales[step]); err != nil {
			return false
		}
		_, _, refusal := cutPieces(ctx, atlas, *t.options)
		return errors.As(refusal, new(noRoomError))
	}
	if t.limited = overflows(t.last()); t.limited {
		t.scales = t.scales[:max(sort.Search(t.last(), overflows), 1)]
	}
	return err
}

// guess returns the least step at which the few frames, in the weakest form, say that the clip reaches a quality, or else the last.
func (t *trials) guess(ctx context.Context, target quality.DB) (step int, err error) {
	switch target {
	case 0:
		return 0, t.rankForms(ctx)
	case quality.Equal:
		return t.last(), nil
	}
	err = t.rankForms(ctx)
	step = sort.Search(t.last(), func(step int) bool {
		var weakest verdict
		if err == nil {
			weakest, err = t.worst(ctx, t.fewFrames(), step, t.forms[:1], 0)
		}
		return err != nil || weakest.reached+t.bias >= target
	})
	return step, err
}

// rankForms tries each form once, on the few frames at a third of their size.
func (t *trials) rankForms(ctx context.Context) (err error) {
	if t.forms != nil {
		return nil
	}
	forms := t.options.forms()
	tried := map[atlasformat.Codec]verdict{}
	for i := 0; i < len(forms) && err == nil; i++ {
		tried[forms[i]], err = t.worst(ctx, t.fewFrames(), t.last()/3, forms[i:i+1], 0)
	}
	slices.Reverse(forms) // of two that are equal, a codec is the likelier to fall behind
	slices.SortStableFunc(forms, func(a, b atlasformat.Codec) int { return cmp.Compare(tried[a].reached, tried[b].reached) })
	t.forms = forms
	return err
}

// calibrate measures at one step how far the few frames are from speaking for all.
func (t *trials) calibrate(ctx context.Context, step int) error {
	if err := t.rankForms(ctx); err != nil {
		return err
	}
	few, err := t.worst(ctx, t.fewFrames(), step, t.forms[:1], 0)
	all, allErr := t.worst(ctx, t.Clip, step, t.forms[:1], 0)
	t.bias = 0
	if max(few.reached, all.reached) < quality.Equal {
		t.bias = all.reached - few.reached
	}
	return cmp.Or(err, allErr)
}

// settle returns the least step at which every form reaches a quality, or else the last.
func (t *trials) settle(ctx context.Context, target quality.DB) (step int, err error) {
	target += trialMargin
	reaches := func(step int) bool {
		var worst verdict
		if err == nil {
			worst, err = t.worst(ctx, t.Clip, step, t.forms, target)
		}
		return err != nil || worst.reached >= target
	}
	guess, err := t.guess(ctx, target)
	// From here on low fails, and high passes or is the last. The guess is seldom far off.
	low, high := -1, t.last()
	if guess == high {
		// The scales just below full size blur more than those a little further down, so they tell nothing of them.
		if guess = high * 7 / 8; guess == high || !reaches(guess) {
			return high, err
		}
	}
	for at, stride := guess, 1; low < at && at < high; stride *= 2 {
		if reaches(at) {
			high, at = at, at-stride
		} else {
			low, at = at, at+stride
		}
	}
	step = low + 1 + sort.Search(high-low-1, func(i int) bool { return reaches(low + 1 + i) })
	return step, err
}

// area returns about how many texels the clip stores at a scale.
func (t *trials) area(s scale) (texels float64) {
	if t.visible == nil {
		seen := map[atlasformat.Frame]bool{}
		for _, f := range t.Frames {
			if !seen[f] {
				seen[f], t.visible = true, append(t.visible, t.View(f).Visible(t.Alpha, t.Blend).Size())
			}
		}
	}
	own, rim := t.Texels(), 2*margin+t.options.block()-1
	for _, size := range t.visible {
		texels += float64(min(size.X*s.texels.X/own.X+rim, s.texels.X) * min(size.Y*s.texels.Y/own.Y+rim, s.texels.Y))
	}
	return texels
}

// fewFrames returns the clip with three frames that are spread over it.
func (t *trials) fewFrames() frame.Clip {
	few, n := *t.Clip.Clip, len(t.Frames)
	if n > 4 {
		few.Frames, few.Motion = []atlasformat.Frame{t.Frames[n/6], t.Frames[n/2], t.Frames[5*n/6]}, nil
	}
	return frame.Clip{Clip: &few, Atlas: t.Atlas}
}

// verdict is the quality of a form on one kind of host.
type verdict struct {
	reached quality.DB
	codec   atlasformat.Codec
	linear  bool
}

// worst returns the lowest quality among some forms, each on all its hosts. It stops at the first that is below least.
func (t *trials) worst(ctx context.Context, clip frame.Clip, step int, forms []atlasformat.Codec, least quality.DB) (worst verdict, err error) {
	shrunk := sync.OnceValues(func() (*loader.Atlas, error) { return t.shrunk(ctx, clip, t.scales[step]) })
	worst.reached = quality.Equal
	for _, codec := range forms {
		stored := sync.OnceValues(func() (*loader.Atlas, error) {
			atlas, err := shrunk()
			if err != nil || codec == "" && !t.options.converted() {
				return atlas, err
			}
			return throughCodec(ctx, atlas, codec, *t.options)
		})
		for _, linear := range t.options.hosts(codec) {
			q, err := t.measure(ctx, clip, stored, linear, t.scales[step], codec, t.options.block(), linear && t.options.converted())
			if q < worst.reached {
				worst = verdict{q, codec, linear}
			}
			if err != nil || worst.reached < least {
				return worst, err
			}
		}
	}
	return worst, nil
}

// convertedExactly returns the quality that a linear renderer would draw from blocks that lost nothing. Those hold
// colour times alpha in a byte, which says too little of the colour of very faint art.
func (t *trials) convertedExactly(ctx context.Context) (quality.DB, error) {
	return t.measure(ctx, t.fewFrames(), func() (*loader.Atlas, error) {
		atlas, err := t.shrunk(ctx, t.fewFrames(), scale{texels: t.Texels()})
		if err != nil {
			return nil, err
		}
		return throughCodec(ctx, atlas, "", *t.options)
	}, true)
}

// measure compares a clip with the only one of an atlas, unless the figure is remembered. The key tells how that atlas is made.
func (t *trials) measure(ctx context.Context, clip frame.Clip, made func() (*loader.Atlas, error), linear bool, key ...any) (quality.DB, error) {
	q, err := t.memo.recall(digest(t.digest, len(clip.Frames), linear, key), func() (float64, error) {
		atlas, err := made()
		if err != nil {
			return 0, err
		}
		q, err := quality.Measure(ctx, clip, frame.Clip{Clip: &atlas.Clips[0], Atlas: atlas}, linear)
		return float64(q), err
	})
	return quality.DB(q), err
}

func (t *trials) shrunk(ctx context.Context, clip frame.Clip, s scale) (*loader.Atlas, error) {
	atlas, err := shrink(ctx, t.Atlas, []atlasformat.Clip{*clip.Clip}, []scale{s}, t.options.Linear)
	if err == nil {
		atlas.Clips[0].Motion = nil // the frames are judged alone
	}
	return atlas, err
}
