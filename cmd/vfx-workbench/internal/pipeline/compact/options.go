package compact

import (
	"cmp"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// maxMipLevels bounds [Options.MipLevels].
const maxMipLevels = 6

// Options are literal; start from [Defaults].
type Options struct {
	MaxSize image.Point // of a page
	// MipLevels is how many reduced levels keep each frame on texels of its own
	// and in step with its canvas.
	MipLevels int
	Smallest  bool // spend longer on the PNGs
	Force     bool // [Run] replaces files that are not an earlier result

	// Codecs has each page written again in each. Quality holds in all of them, and Budget counts the first.
	Codecs []atlasformat.Codec
	Linear bool // the blocks and the scaled frames are for a host that lights in linear space

	// At most one of these is above 0. It says how each clip's scale is chosen.
	Scale   float64
	Quality quality.DB
	Budget  int64 // bytes of all atlases together, with mipmaps

	// Own, by "category/id", takes the place of what a clip's manifest says.
	Own map[string]atlasformat.Ship

	// What a job has made of the above.
	bothHosts bool                // codecs were asked for without Linear, so renderers of both kinds are served
	srgbOnly  []atlasformat.Codec // those that a linear renderer must not convert
}

// Defaults returns options whose result fits every WebGL2 device.
func Defaults() Options { return Options{MaxSize: image.Pt(2048, 2048), MipLevels: 2} }

// block is what frames are aligned to, in texels: a texel of the last aligned
// level, and at least a codec's block.
func (o Options) block() int {
	if len(o.Codecs) > 0 {
		return max(1<<o.MipLevels, texel.Blocks.BlockSide)
	}
	return 1 << o.MipLevels
}

// pageStep is what a page's sides are multiples of.
func (o Options) pageStep() int {
	if len(o.Codecs) > 0 {
		return max(o.block(), ktx2.SideStep)
	}
	return o.block()
}

// room returns the largest page that is allowed.
func (o Options) room() image.Point { return o.MaxSize.Div(o.pageStep()).Mul(o.pageStep()) }

// lossy reports whether anything more is asked than trimming and packing.
func (o Options) lossy() bool {
	return len(o.Codecs) > 0 || o.Scale > 0 || o.Quality > 0 || o.Budget > 0
}

// convertible lists the codecs that a linear renderer takes, though they are not made for it.
func (o Options) convertible() []atlasformat.Codec {
	return slices.DeleteFunc(slices.Clone(o.Codecs), func(c atlasformat.Codec) bool { return o.Linear || slices.Contains(o.srgbOnly, c) })
}

// converted reports whether there are any. Such a renderer then converts the scaled PNG pages too.
func (o Options) converted() bool { return len(o.convertible()) > 0 }

// hosts lists whether each host that must draw a form at its quality is linear. An atlas for which no
// codec is asked is likely to be for Ebitengine, and does not pay for a linear renderer unasked.
func (o Options) hosts(codec atlasformat.Codec) []bool {
	if o.bothHosts && !slices.Contains(o.srgbOnly, codec) {
		return []bool{false, true}
	}
	return []bool{o.Linear}
}

// showing is a form on one kind of host.
type showing struct {
	codec  atlasformat.Codec
	linear bool
}

// showings lists all that must reach a clip's quality.
func (o Options) showings() (all []showing) {
	for _, codec := range o.forms() {
		for _, linear := range o.hosts(codec) {
			all = append(all, showing{codec, linear})
		}
	}
	return all
}

// counted returns the form whose memory Budget goes by.
func (o Options) counted() footprint.Form {
	return footprint.Form{Codec: cmp.Or(o.Codecs...), Mipmaps: true}
}

// forms returns empty for PNG, and then each codec.
func (o Options) forms() []atlasformat.Codec { return append([]atlasformat.Codec{""}, o.Codecs...) }

// Check reports an option that is out of range.
func (o Options) Check() error {
	switch side := (atlasformat.Limits{}).WithDefaults().ImageSide; {
	case o.MipLevels < 0 || o.MipLevels > maxMipLevels:
		return advice.Errorf("%s is %d; it must be from 0 to %d", setting.MipLevels, o.MipLevels, maxMipLevels)
	case min(o.MaxSize.X, o.MaxSize.Y) < o.pageStep() || max(o.MaxSize.X, o.MaxSize.Y) > side:
		return advice.Errorf("%s is %dx%d; each side must be from %d to %d", setting.MaxSize, o.MaxSize.X, o.MaxSize.Y, o.pageStep(), side)
	case o.Linear && !o.lossy():
		return advice.Errorf("%s is for compressed or scaled pages, since others suit any host; give %s or a scale too, or leave it out", setting.Linear, setting.Codec)
	}
	return nil
}
