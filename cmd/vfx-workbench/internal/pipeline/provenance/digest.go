package provenance

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, values...)))
}

// OptionsDigest sums up the options that shape a layer's pixels, so that an edit
// of the record can be told from what was baked.
func (r Record) OptionsDigest() string {
	return r.digestWith(map[string]any{
		"cell": r.Cell, "spacing": r.Spacing, "margin": r.Margin, "order": r.Order,
		"sourceSpace": r.SourceSpace, "exposure": r.Exposure,
		"range": r.Range, "blackToAlpha": r.BlackToAlpha, "makeLoop": r.MakeLoop, "resample": r.Resample,
		"fadeEdges": r.FadeEdges, "motion": r.Motion, "fps": r.FPS,
	})
}

// digestWith counts the first six options by position, as stored digests do. Each
// other counts by name, and only if it is set. So a new option leaves the digest
// of every layer that does not use it as it was.
func (r Record) digestWith(named map[string]any) string {
	values := []any{r.Grid, r.Sheet, r.Frames, r.Tile, r.Crop, r.Smallest}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if value := named[name]; !reflect.ValueOf(value).IsZero() {
			values = append(values, name, value)
		}
	}
	return digest(values...)
}

// ImageDigest ties a PNG to the grid that its layer reads it by.
func ImageDigest(l *atlasformat.Layer, png []byte) string {
	return digest(sha256.Sum256(png), l.TileSize, l.GridCols, l.GridRows)
}

// MotionDigest ties a PNG of vectors to the range that its layer reads it by.
func MotionDigest(l *atlasformat.Layer, png []byte) string {
	return digest(ImageDigest(l, png), l.MotionRange)
}

// Seal gives the record the digests of a bake.
func (r *Record) Seal(l *atlasformat.Layer, png, vectors []byte) {
	if r.Options, r.Image = r.OptionsDigest(), ImageDigest(l, png); l.HasMotion() {
		r.Paired, r.MotionImage = l.FrameCount, MotionDigest(l, vectors)
	}
}
