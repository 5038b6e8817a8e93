package provenance

import (
	"context"
	"crypto/sha256"
	"hash/crc32"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Part is one of a layer's images.
type Part int

// The parts.
const (
	Frames Part = iota
	Vectors
)

// Parts returns those that a layer has.
func Parts(l *atlasformat.Layer) []Part {
	if l.HasMotion() {
		return []Part{Frames, Vectors}
	}
	return []Part{Frames}
}

// Suffix comes after a layer's id in the name of the part's file.
func (p Part) Suffix() string { return [...]string{".png", atlasformat.MotionSuffix}[p] }

// Digest returns the record's field for the digest of a part.
func (r *Record) Digest(p Part) *string { return [...]*string{&r.Image, &r.MotionImage}[p] }

// Effort says how hard the images are compressed.
func (r Record) Effort() pngenc.Options {
	if r.Smallest {
		return pngenc.Options{Effort: pngenc.Smallest}
	}
	return pngenc.Options{}
}

// PixelDigest is what a record holds of an image, and the image's [bakestamp]. It has only to
// tell one picture from another, so two checksums serve, at a tenth of the cost of a hash.
func PixelDigest(m texel.Image) string {
	return digest(m.Width, m.Height, crc32.ChecksumIEEE(m.Pix), crc32.Checksum(m.Pix, crc32.MakeTable(crc32.Castagnoli)))
}

// FileDigest is what a record holds of an image that was baked before images had stamps.
func FileDigest(l *atlasformat.Layer, p Part, png []byte) string {
	sum := digest(sha256.Sum256(png), l.TileSize, l.GridCols, l.GridRows)
	if p == Vectors {
		return digest(sum, l.MotionRange)
	}
	return sum
}

// Standing is how an image on disk compares with its layer's record.
type Standing int

// The standings.
const (
	AsBaked   Standing = iota // its pixels, however they are compressed; or the record does not say
	Retouched                 // it holds somebody's work
	Misplaced                 // it is just as some other bake wrote it
	Damaged                   // it is no picture
)

// Judge returns the standing of a part's file.
func (r Record) Judge(ctx context.Context, l *atlasformat.Layer, p Part, png []byte) Standing {
	want, stamp := *r.Digest(p), bakestamp.Read(png)
	if stamp == "" && want != "" && FileDigest(l, p, png) == want {
		return AsBaked
	}
	m, err := imagefile.Decode(ctx, l.ComponentID+p.Suffix(), png)
	if err != nil {
		return Damaged
	}
	switch pixels := PixelDigest(m); {
	case pixels == want || want == "":
		return AsBaked
	case pixels == stamp:
		return Misplaced
	}
	// The digest may be of a file, which the same pixels give again.
	if plain, err := pngenc.Encode(ctx, m.Pix, m.Width, m.Height, r.Effort()); err == nil && FileDigest(l, p, plain) == want {
		return AsBaked
	}
	return Retouched
}
