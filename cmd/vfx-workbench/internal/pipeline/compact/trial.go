package compact

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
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
	forms   []atlasformat.Codec // those that were last tried, the weakest first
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
		if atlas, err = t.shrunk(ctx, t.Clip, step); err != nil {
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
		var q quality.DB
		if err == nil {
			q, _, err = t.worst(ctx, t.fewFrames(), step, quality.Equal)
		}
		return err != nil || q+t.bias >= target
	})
	return step, err
}

// rankForms tries each form once, on the few frames at a third of their size.
func (t *trials) rankForms(ctx context.Context) (err error) {
	forms := t.options.forms()
	if len(t.forms) == len(forms) { // a job only ever gives codecs up
		return nil
	}
	reached := map[atlasformat.Codec]quality.DB{}
	for i := 0; i < len(forms) && err == nil; i++ {
		t.forms = forms[i : i+1]
		reached[forms[i]], _, err = t.worst(ctx, t.fewFrames(), t.last()/3, 0)
	}
	slices.Reverse(forms) // of two that are equal, a codec is the likelier to fall behind
	slices.SortStableFunc(forms, func(a, b atlasformat.Codec) int { return cmp.Compare(reached[a], reached[b]) })
	t.forms = forms
	return err
}

// calibrate measures at one step how far the few frames are from speaking for all.
func (t *trials) calibrate(ctx context.Context, step int) error {
	few, _, err := t.worst(ctx, t.fewFrames(), step, quality.Equal)
	all, _, allErr := t.worst(ctx, t.Clip, step, quality.Equal)
	t.bias = 0
	if max(few, all) < quality.Equal {
		t.bias = all - few
	}
	return cmp.Or(err, allErr)
}

// settle returns the least step at which every form reaches a quality, or else the last.
func (t *trials) settle(ctx context.Context, target quality.DB) (step int, err error) {
	target += trialMargin
	reaches := func(step int) bool {
		var q quality.DB
		if err == nil {
			q, _, err = t.worst(ctx, t.Clip, step, target)
		}
		return err != nil || q >= target
	}
	guess, err := t.guess(ctx, target)
	// From here on low fails, and high passes or is the last. The guess is seldom far off.
	low, high := -1, t.last()
	for at, stride := min(guess, high-1), 1; low < at && at < high; stride *= 2 {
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

// worst returns the lowest quality among the forms, and its codec. It stops at the first that is below least.
func (t *trials) worst(ctx context.Context, clip frame.Clip, step int, least quality.DB) (worst quality.DB, in atlasformat.Codec, err error) {
	shrunk := sync.OnceValues(func() (*loader.Atlas, error) { return t.shrunk(ctx, clip, step) })
	worst = quality.Equal
	for _, codec := range t.forms {
		q, err := t.memo.recall(digest(t.digest, len(clip.Frames), t.scales[step], codec, t.options.block()), func() (float64, error) {
			atlas, err := shrunk()
			if err == nil && codec != "" {
				atlas, err = throughCodec(ctx, atlas, codec, *t.options)
			}
			if err != nil {
				return 0, err
			}
			q, err := quality.Measure(ctx, clip, frame.Clip{Clip: &atlas.Clips[0], Atlas: atlas}, t.options.Linear)
			return float64(q), err
		})
		if quality.DB(q) < worst {
			worst, in = quality.DB(q), codec
		}
		if err != nil || worst < least {
			return worst, in, err
		}
	}
	return worst, in, nil
}

func (t *trials) shrunk(ctx context.Context, clip frame.Clip, step int) (*loader.Atlas, error) {
	atlas, err := shrink(ctx, t.Atlas, []atlasformat.Clip{*clip.Clip}, t.scales[step:], t.options.Linear)
	if err == nil {
		atlas.Clips[0].Motion = nil // the frames are judged alone
	}
	return atlas, err
}

// throughCodec returns an atlas as it would be drawn from that codec. Its blocks
// hold what those of the real pages would, so where they lie does not matter.
func throughCodec(ctx context.Context, atlas *loader.Atlas, codec atlasformat.Codec, o Options) (*loader.Atlas, error) {
	o.MaxSize = image.Pt(math.MaxInt32, math.MaxInt32)
	pieces, uses, err := cutPieces(ctx, atlas, o)
	if err != nil {
		return nil, err
	}
	l := layout{paging: paging{pieces, shelve(pieces, o.block()), 1}, clips: withFrames(atlas.Clips, uses)}
	prepared, err := l.prepare(0, l.drawPage(0), loader.Preparation{Linear: o.Linear})
	if err != nil {
		return nil, err
	}
	page := &prepared.Layers[0]
	data, err := blocks.Encode(ctx, codec, frame.ImageOf(page), blocks.Options{Linear: o.Linear})
	prepared.Codec, page.Pixels, page.Blocks = codec, nil, [][]byte{data}
	if err != nil {
		return nil, err
	}
	return quality.Expand(ctx, prepared)
}

// shelve lays pieces out in rows on one page, and returns its size.
func shelve(pieces []*piece, block int) (size image.Point) {
	const width = 2048
	var at image.Point
	for _, p := range pieces {
		cell := roundUp(p.size(), block)
		if at.X > 0 && at.X+cell.X > width {
			at = image.Pt(0, size.Y)
		}
		p.at, size = at, maxPoint(size, at.Add(cell))
		at.X += cell.X
	}
	return size
}
