package provenance

import (
	"crypto/sha256"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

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
