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
	options  *Options // of its job, which may give up a codec
	ship     atlasformat.Ship
	scales   []scale
	digest   string // of all that its results depend on
	memo     *memo
	bias     quality.DB    // how much better all frames do than the few, as last seen
	ranked   []showing     // the weakest first; nil until they are ranked
	visible  []image.Point // the size of each distinct frame's art, once it is needed
	limited  bool          // the page size has taken some scales away
	thorough bool          // a budget's scales are confirmed on all frames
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

// guess returns the least step at which the few frames, in the weakest showing, say that the clip reaches a quality, or else the last.
func (t *trials) guess(ctx context.Context, target quality.DB) (step int, err error) {
	switch target {
	case 0:
		return 0, t.rank(ctx)
	case quality.Equal:
		return t.last(), nil
	}
	err = t.rank(ctx)
	step = sort.Search(t.last(), func(step int) bool {
		var q quality.DB
		if err == nil {
			q, err = t.trying(ctx, t.fewFrames(), t.scales[step])(t.ranked[0])
		}
		return err != nil || q+t.bias >= target
	})
	return step, err
}

// confirm is guess, but tries every showing at the step that it finds, and goes up until they all reach the quality.
func (t *trials) confirm(ctx context.Context, target quality.DB) (step int, err error) {
	step, err = t.guess(ctx, target)
	clip, bias := t.witnesses()
	for stride := 1; err == nil && target > 0 && step < t.last(); stride *= 2 {
		var short *verdict
		if short, err = t.shortOf(ctx, clip, target-bias, step, t.ranked); short == nil {
			break
		}
		t.ranked = slices.Insert(slices.DeleteFunc(t.ranked, func(s showing) bool { return s == short.showing }), 0, short.showing)
		step = min(step+stride, t.last())
	}
	return step, err
}

// witnesses returns the frames that a scale is confirmed on, and how much better than those all frames do.
func (t *trials) witnesses() (frame.Clip, quality.DB) {
	if t.thorough {
		return t.Clip, 0
	}
	return t.fewFrames(), t.bias
}

// rank tries each showing once, on the few frames at a third of their size.
func (t *trials) rank(ctx context.Context) error {
	if t.ranked != nil {
		return nil
	}
	all, reached := t.options.showings(), map[showing]quality.DB{}
	try := t.trying(ctx, t.fewFrames(), t.scales[t.last()/3])
	for _, s := range all {
		q, err := try(s)
		if err != nil {
			return err
		}
		reached[s] = q
	}
	slices.Reverse(all) // of two that are equal, a codec is the likelier to fall behind
	slices.SortStableFunc(all, func(a, b showing) int { return cmp.Compare(reached[a], reached[b]) })
	t.ranked = all
	return nil
}

// calibrate measures, where the clip has about that quality, how far the few frames are from speaking for all.
func (t *trials) calibrate(ctx context.Context, near quality.DB) error {
	t.bias = 0
	step, err := t.guess(ctx, near)
	if err != nil {
		return err
	}
	few, err := t.trying(ctx, t.fewFrames(), t.scales[step])(t.ranked[0])
	all, allErr := t.trying(ctx, t.Clip, t.scales[step])(t.ranked[0])
	if max(few, all) < quality.Equal {
		t.bias = all - few
	}
	const mostFlattery = 3
	t.thorough = t.thorough || few > all+mostFlattery
	return cmp.Or(err, allErr)
}

// settle returns the least step at which every showing reaches a quality, or else the last.
func (t *trials) settle(ctx context.Context, target quality.DB) (step int, err error) {
	target += trialMargin
	if err := t.rank(ctx); err != nil {
		return 0, err
	}
	reaches := func(step int) bool {
		var short *verdict
		if err == nil {
			short, err = t.shortOf(ctx, t.Clip, target, step, t.ranked)
		}
		return err != nil || short == nil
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

// verdict is the quality of a showing.
type verdict struct {
	showing
	reached quality.DB
}

// shortOf returns the first of some showings that is below a quality, or nil.
func (t *trials) shortOf(ctx context.Context, clip frame.Clip, target quality.DB, step int, among []showing) (*verdict, error) {
	try := t.trying(ctx, clip, t.scales[step])
	for _, s := range among {
		if q, err := try(s); err != nil || q < target {
			return &verdict{s, q}, err
		}
	}
	return nil, nil
}

// trying returns a function that gives the quality of a clip's showings at one scale. It makes each form once.
func (t *trials) trying(ctx context.Context, clip frame.Clip, at scale) func(showing) (quality.DB, error) {
	shrunk := sync.OnceValues(func() (*loader.Atlas, error) { return t.shrunk(ctx, clip, at) })
	forms := map[atlasformat.Codec]func() (*loader.Atlas, error){}
	for _, codec := range t.options.forms() {
		forms[codec] = sync.OnceValues(func() (*loader.Atlas, error) {
			atlas, err := shrunk()
			if err != nil || codec == "" && !t.options.converted() {
				return atlas, err
			}
			return throughCodec(ctx, atlas, codec, *t.options)
		})
	}
	return func(s showing) (quality.DB, error) {
		key := digest(t.digest, len(clip.Frames), at, s.codec, s.linear, t.options.block(), s.linear && t.options.converted())
		q, err := t.memo.recall(key, func() (float64, error) {
			atlas, err := forms[s.codec]()
			if err != nil {
				return 0, err
			}
			q, err := quality.Measure(ctx, clip, frame.Clip{Clip: &atlas.Clips[0], Atlas: atlas}, s.linear)
			return float64(q), err
		})
		return quality.DB(q), err
	}
}

func (t *trials) shrunk(ctx context.Context, clip frame.Clip, s scale) (*loader.Atlas, error) {
	atlas, err := shrink(ctx, t.Atlas, []atlasformat.Clip{*clip.Clip}, []scale{s}, t.options.Linear)
	if err == nil {
		atlas.Clips[0].Motion = nil // the frames are judged alone
	}
	return atlas, err
}
