package provenance

import (
	"context"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
)

// Stale says how the art that a layer under root was baked from, or its recorded
// options, have changed since. The reason is empty if they have not, and for a layer
// that has no record or is packed. If the art is gone, the error is [io/fs.ErrNotExist].
func Stale(ctx context.Context, root string, layer *atlasformat.Layer) (reason string, err error) {
	r, err := Of(layer)
	if len(r.Paths) == 0 || layer.IsPacked() {
		return "", err
	}
	sources, err := r.PresentSources(root)
	if err != nil {
		return "", err
	}
	files, _, err := r.Files(sources)
	if err != nil {
		return "", err
	}
	hash, err := art.Hash(ctx, files)
	switch {
	case err != nil:
	case r.Options != "" && r.Options != r.OptionsDigest():
		reason = fmt.Sprintf("the options in its %s have been edited since it was baked", Field)
	case r.Playback != r.PlaybackOf(layer):
		reason = "its loop mode or direction has changed since its frames were chosen"
	case layer.HasMotion() && r.Paired > 0 && r.Paired != layer.FrameCount:
		reason = "its frameCount has changed since its motion vectors were found"
	case hash == r.SHA256:
	case len(r.Paths) > 1:
		reason = fmt.Sprintf("its frames, from %s on, have changed since it was baked", r.Paths[0])
	default:
		reason = fmt.Sprintf("%s has changed since it was baked", r.Paths[0])
	}
	return reason, err
}
