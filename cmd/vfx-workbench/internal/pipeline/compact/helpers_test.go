package compact

import (
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

type fields = map[string]any

const manifestName = "fx.manifest.json"

var (
	red   = color.NRGBA{255, 0, 0, 255}
	black = color.NRGBA{A: 255}
	grey  = color.NRGBA{90, 90, 90, 255}
)

// strip returns a layer with a row of frames, which are square and of one size.
func strip(id string, f fields, frames ...*image.NRGBA) fixture.Layer {
	tile := frames[0].Rect.Dx()
	m := image.NewNRGBA(image.Rect(0, 0, tile*len(frames), tile))
	for i, frame := range frames {
		paste(m, frame, image.Pt(i*tile, 0))
	}
	return fixture.Layer{ID: id, Tile: tile, Cols: len(frames), Rows: 1, Image: m, Fields: f}
}

// paste copies bytes, which package draw does not do under alpha 0.
func paste(dst, src *image.NRGBA, at image.Point) *image.NRGBA {
	for y := range src.Rect.Dy() {
		copy(dst.Pix[dst.PixOffset(at.X, at.Y+y):], src.Pix[y*src.Stride:(y+1)*src.Stride])
	}
	return dst
}

func plain(tile int, c color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, tile, tile))
	for i := 0; i < len(m.Pix); i += 4 {
		copy(m.Pix[i:], []byte{c.R, c.G, c.B, c.A})
	}
	return m
}

// spot is noise at r on a clear tile.
func spot(tile int, r image.Rectangle, seed uint64) *image.NRGBA {
	return paste(plain(tile, color.NRGBA{}), fixture.Noise(r.Dx(), r.Dy(), seed), r.Min)
}

func over(m *image.NRGBA, r image.Rectangle, c color.NRGBA) *image.NRGBA {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

func write(t *testing.T, layers ...fixture.Layer) string {
	return fixture.Write(t, t.TempDir(), fixture.Atlas("fx", layers...))
}

func find(t *testing.T, path string) []catalog.Entry {
	t.Helper()
	entries, err := catalog.Find(t.Context(), path)
	require.NoError(t, err)
	return entries
}

func quietly(int, int) {}

func attempt(t *testing.T, path, root string, o Options) (changed bool, err error) {
	_, changed, err = Run(t.Context(), find(t, path), root, o, quietly)
	return changed, err
}

func within(side int) Options {
	o := Defaults()
	o.MaxSize = image.Pt(side, side)
	return o
}

// outcome is one atlas on both sides of compacting.
type outcome struct {
	Result
	root          string
	before, after *loader.Atlas
}

func compacted(t *testing.T, entry catalog.Entry, o Options) outcome {
	t.Helper()
	out := outcome{root: t.TempDir()}
	results, _, err := Run(t.Context(), []catalog.Entry{entry}, out.root, o, quietly)
	require.NoError(t, err)
	out.Result = results[0]
	out.before, err = entry.Load(t.Context())
	require.NoError(t, err)
	out.after, err = loader.Load(t.Context(), loader.FS(os.DirFS(out.root)), out.Category)
	require.NoError(t, err)
	require.Equal(t, out.before.TextureBytes(), out.MemoryBefore)
	require.Equal(t, out.after.TextureBytes(), out.MemoryAfter)
	require.Len(t, out.after.Clips, len(out.before.Clips))
	for i, want := range out.before.Clips {
		got := out.after.Clips[i]
		require.Len(t, got.Frames, len(want.Frames))
		require.InDelta(t, want.FPS, got.FPS, 1e-6)
		require.Equal(t, want.Motion == nil, got.Motion == nil)
		got.Frames, got.FPS, got.Motion = want.Frames, want.FPS, want.Motion
		if o.lossy() || want.Filter == atlasformat.FilterNearest {
			got.TexelSize, got.TexelOrigin = want.TexelSize, want.TexelOrigin
		}
		require.Equal(t, want, got)
	}
	return out
}

func compactLayers(t *testing.T, o Options, layers ...fixture.Layer) outcome {
	t.Helper()
	return compacted(t, find(t, write(t, layers...))[0], o)
}

func (o outcome) frames(id string) []atlasformat.Frame {
	clip, _ := o.after.Clip(id)
	return clip.Frames
}

// shots draws each frame of a clip, a little after its start.
func shots(t *testing.T, atlas *loader.Atlas, clip int, options render.Options) (all []*image.RGBA) {
	t.Helper()
	c := &atlas.Clips[clip]
	camera, err := render.NewCamera(frame.Clip{Clip: c, Atlas: atlas}, options)
	require.NoError(t, err)
	defer camera.Release()
	for i := range c.Frames {
		shot, err := camera.Shot(timeline.At(c, float64(i)+0.4))
		require.NoError(t, err)
		all = append(all, (*image.RGBA)(shot))
	}
	return all
}

var withoutMipmaps = []render.Options{{Scale: 1}, {Scale: 3}, {Scale: 1, CrossFade: true}, {Scale: 2, CrossFade: true}}

// drawsTheSame compares every frame. It needs a GL context.
func (o outcome) drawsTheSame(t *testing.T, ways ...render.Options) {
	t.Helper()
	for _, way := range ways {
		way.Background = &grey // opaque, so that no division by alpha magnifies a rounding
		leeway := 1
		if way.Mipmaps && way.CrossFade { // Mesa 26 needs it for such a mix of four lookups
			leeway = 2
		}
		for clip := range o.before.Clips {
			want := shots(t, o.before, clip, way)
			for i, got := range shots(t, o.after, clip, way) {
				most, at := gltest.Difference(t, want[i], got)
				require.LessOrEqual(t, most, leeway, "%s, frame %d at %v, %+v", o.before.Clips[clip].ID, i, at, way)
			}
		}
	}
}

// tree returns every file below root, but for the store's own hidden ones.
func tree(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || name[0] == '.' {
			return err
		}
		data, err := fs.ReadFile(os.DirFS(root), name)
		files[name] = string(data)
		return err
	}))
	return files
}

// glow returns frames of a drifting blob, whose ripples have that many radians to a pixel.
func glow(tile, frames int, ripple float64) (all []*image.NRGBA) {
	for i := range frames {
		m := image.NewNRGBA(image.Rect(0, 0, tile, tile))
		for n := range tile * tile {
			x, y := float64(n%tile-tile/2-i), float64(n/tile-tile/2)
			if reach := 1 - math.Hypot(x, y)/(0.4*float64(tile)); reach > 0 {
				wave := 0.75 + 0.25*math.Sin(ripple*x+float64(i))*math.Cos(ripple*y)
				m.SetNRGBA(n%tile, n/tile, color.NRGBA{255, uint8(220 * reach), uint8(40 * i), uint8(255 * reach * wave)})
			}
		}
		all = append(all, m)
	}
	return all
}

// effects are a soft clip, a detailed additive one that is no whole number of blocks, and pixel art.
func effects() []fixture.Layer {
	return []fixture.Layer{
		strip("soft", fields{"pivot": fields{"x": 10, "y": 50}, "direction": "pingpong"}, glow(64, 3, 0.1)...),
		strip("fine", fields{"blend": "additive"}, append(glow(61, 2, 1), plain(61, color.NRGBA{}))...),
		strip("pixels", fields{"filter": "nearest"}, spot(16, image.Rect(3, 3, 12, 12), 1)),
	}
}

func with(change func(*Options), codecs ...atlasformat.Codec) Options {
	o := Defaults()
	if o.Codecs = codecs; change != nil {
		change(&o)
	}
	return o
}

func (o outcome) in(t *testing.T, codec atlasformat.Codec) *loader.Atlas {
	t.Helper()
	atlas, err := find(t, o.root)[0].LoadIn(t.Context(), codec)
	require.NoError(t, err)
	require.Equal(t, codec, atlas.Codec)
	return atlas
}

func everyCodec(t *testing.T) []atlasformat.Codec {
	if err := blocks.Check(atlasformat.ASTC); err != nil {
		corpus.Skip(t, err)
	}
	return []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3, atlasformat.ASTC}
}

// asDrawn returns a clip of the renderer's own pictures. Over black and over blue, they give colour and alpha.
func asDrawn(t *testing.T, atlas *loader.Atlas, index int) frame.Clip {
	clip := atlas.Clips[index]
	dark := shots(t, atlas, index, render.Options{Scale: 1, Background: &black})
	light := shots(t, atlas, index, render.Options{Scale: 1, Background: &color.NRGBA{0, 0, 255, 255}})
	layer := loader.Layer{TileSize: clip.Width, GridCols: 1, GridRows: len(dark)}
	side := clip.Height
	clip.Frames, clip.Alpha, clip.TexelSize = nil, atlasformat.Premultiplied, atlasformat.Point{}
	for i, m := range dark {
		for at := 0; at < len(m.Pix); at += 4 {
			m.Pix[at+3] = 255 - (light[i].Pix[at+2] - m.Pix[at+2])
		}
		layer.Pixels = append(layer.Pixels, m.Pix...)
		clip.Frames = append(clip.Frames, atlasformat.Frame{Y: i * side, W: side, H: side})
	}
	return inWindowsOfAScaledClip(clip, layer)
}

// inWindowsOfAScaledClip moves pictures by a pixel, as the measure does those of a scaled clip.
func inWindowsOfAScaledClip(clip atlasformat.Clip, layer loader.Layer) frame.Clip {
	clip.Width, clip.Height = clip.Width+1, clip.Height+1
	for i := range clip.Frames {
		clip.Frames[i].OffsetX, clip.Frames[i].OffsetY = 1, 1
	}
	return frame.Clip{Clip: &clip, Atlas: &loader.Atlas{Layers: []loader.Layer{layer}}}
}

// errorOf is 1 at 35 dB. A driver rounds its filtering in its own way, which in decibels would show only in the best pictures.
func errorOf(q quality.DB) float64 { return math.Pow(10, (35-float64(q))/20) }
