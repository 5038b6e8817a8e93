package atlasformat

import "slices"

// Codec is a block compression that a GPU draws from as it is. Each stores 4x4
// texels in 16 bytes, a quarter of the memory of RGBA8.
type Codec string

// The codecs.
const (
	BC7  Codec = "bc7"  // for Windows and Linux, and their browsers
	BC3  Codec = "bc3"  // for macOS, whose OpenGL has no BC7
	ASTC Codec = "astc" // for phones and tablets
)

var codecs = []Codec{BC7, BC3, ASTC}

// CodecFiles names the KTX2 files that hold a page again in each codec, relative to
// the manifest. A name is empty if the page lacks that codec.
type CodecFiles struct{ BC7, BC3, ASTC string }

// File returns the file's name for one codec, or "" if there is none.
func (f CodecFiles) File(codec Codec) string { return *f.field(codec) }

// Set gives one codec its name. A codec that is not known changes nothing.
func (f *CodecFiles) Set(codec Codec, file string) { *f.field(codec) = file }

func (f *CodecFiles) field(codec Codec) *string {
	switch codec {
	case BC7:
		return &f.BC7
	case BC3:
		return &f.BC3
	case ASTC:
		return &f.ASTC
	}
	return new(string)
}

// Codecs returns the codecs that the manifest's pages come in, besides PNG. A nil
// manifest has none.
func (m *Manifest) Codecs() (has []Codec) {
	if m == nil || m.Format != Packed {
		return nil
	}
	for _, codec := range codecs {
		if slices.ContainsFunc(m.Pages, func(p Page) bool { return p.Codecs.File(codec) != "" }) {
			has = append(has, codec)
		}
	}
	return has
}

// ConvertibleCodecs returns those of [Manifest.Codecs] that are not made for a linear renderer, but that one
// draws well by converting what it has filtered.
func (m *Manifest) ConvertibleCodecs() []Codec {
	return slices.DeleteFunc(m.Codecs(), func(codec Codec) bool { return m.LinearBlocks || slices.Contains(m.SRGBOnly, codec) })
}
