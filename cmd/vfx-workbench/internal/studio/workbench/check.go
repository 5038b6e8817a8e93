package workbench

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/loader"
)

// check has the edited atlas looked over. After an edit to timing, a pivot or anchors,
// that takes only the clips concerned.
func (d *Document) check() {
	entry, atlas, earlier := d.Entry, *d.Atlas, d.Findings
	if atlas.Manifest != nil {
		atlas.Manifest = d.edited
	}
	retuned, whole := retunedClips(d.checked.key, &atlas)
	if whole {
		d.wholeChecks++
	} else if len(retuned) == 0 || d.checked.Running() { // a checker that runs looks again when it ends
		return
	}
	options := check.Options{Words: commandWords, Ignore: []string{"stale"}} // watchSources reports that sooner
	if d.ws.Platform.hasDisk() {
		options.Words = Words
	}
	d.checked.start(&d.ws.Jobs, "", &atlas, func(ctx context.Context, _ progress) ([]check.Finding, error) {
		if whole {
			return check.Atlas(ctx, entry, &atlas, options), nil
		}
		return check.Again(ctx, entry, &atlas, options, earlier, retuned), nil
	}, func() {
		d.Findings = d.checked.Value
		d.check()
		d.relist()
	})
}

// retunedClips returns the clips whose timing or pivot differs. If anything else does
// that the checker goes by, it reports that the whole atlas is to be checked.
func retunedClips(was, is *loader.Atlas) (ids []string, whole bool) {
	if !DrawAlike(was, is) {
		return nil, true
	}
	if was.Manifest != nil && !slices.EqualFunc(was.Manifest.Layers, is.Manifest.Layers, func(a, b atlasformat.Layer) bool {
		return string(a.Extra(ignoreField)) == string(b.Extra(ignoreField))
	}) {
		return nil, true
	}
	for i := range is.Clips {
		switch a, b := &was.Clips[i], &is.Clips[i]; {
		case a.Blend != b.Blend || a.Alpha != b.Alpha:
			return nil, true
		case a.Pivot != b.Pivot || a.FPS != b.FPS || !slices.Equal(a.Ends, b.Ends):
			ids = append(ids, b.ID)
		}
	}
	return ids, false
}

// DrawAlike reports whether two atlases have the very same pixels, and clips that run
// through them in the same way. Then a texture of one serves the other. Either may be nil.
func DrawAlike(a, b *loader.Atlas) bool {
	if a == nil || b == nil || len(a.Layers) != len(b.Layers) || len(a.Layers) > 0 && &a.Layers[0] != &b.Layers[0] {
		return false
	}
	return slices.EqualFunc(a.Clips, b.Clips, func(a, b atlasformat.Clip) bool { return RunAlike(&a, &b) && a.Filter == b.Filter })
}

// RunAlike reports whether two clips show the same frames in the same order, however fast.
func RunAlike(a, b *atlasformat.Clip) bool {
	return a.ID == b.ID && a.LoopMode == b.LoopMode && (a.Duration() > 0) == (b.Duration() > 0) && slices.Equal(a.Frames, b.Frames)
}
