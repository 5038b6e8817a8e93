package ebitenvfx_test

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

// runner runs the tests within a frame, since only there can pixels be read.
type runner struct {
	m      *testing.M
	status int
}

func (r *runner) Update() error {
	r.status = r.m.Run()
	return ebiten.Termination
}

func (*runner) Draw(*ebiten.Image) {}

func (*runner) Layout(int, int) (int, int) { return 16, 16 }

func TestMain(m *testing.M) {
	r := &runner{m: m}
	if err := ebiten.RunGameWithOptions(r, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(r.status)
}

const ms = time.Millisecond

var (
	red, green, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
	white, none      = color.RGBA{255, 255, 255, 255}, color.RGBA{}
	slate            = color.RGBA{32, 40, 56, 255}
)

// strip is a loop at 10 fps with a 4 px frame of each colour, and its pivot at the top left.
// Its fields come as keys and values in turn.
func strip(id string, colors []color.RGBA, fields ...any) fixture.Layer {
	picture := image.NewRGBA(image.Rect(0, 0, 4*len(colors), 4))
	for i := range 16 * len(colors) {
		picture.SetRGBA(i/4, i%4, colors[i/16])
	}
	l := fixture.Layer{ID: id, Cols: len(colors), Image: picture, Fields: map[string]any{"pivot": map[string]int{"x": 0, "y": 0}}}
	for i := 0; i < len(fields); i += 2 {
		l.Fields[fields[i].(string)] = fields[i+1]
	}
	return l
}

func flat(id string, c color.RGBA, fields ...any) fixture.Layer {
	return strip(id, []color.RGBA{c}, fields...)
}

func loadFrom(t *testing.T, files fs.FS, options ...loader.Option) *loader.Atlas {
	t.Helper()
	loaded, err := loader.Load(t.Context(), loader.FS(files), "fx", options...)
	require.NoError(t, err)
	return loaded
}

func load(t *testing.T, layers ...fixture.Layer) *loader.Atlas {
	t.Helper()
	return loadFrom(t, fixture.Atlas("fx", layers...))
}

func newAtlas(t *testing.T, loaded *loader.Atlas) *ebitenvfx.Atlas {
	t.Helper()
	atlas, err := ebitenvfx.NewAtlas(loaded)
	require.NoError(t, err)
	t.Cleanup(atlas.Deallocate)
	return atlas
}

// newClip returns the clip of an atlas of its own.
func newClip(t *testing.T, layer fixture.Layer) *ebitenvfx.Clip {
	t.Helper()
	return newAtlas(t, load(t, layer)).Clips()[0]
}

// paint returns what draw leaves on a background.
func paint(size image.Point, background color.RGBA, draw func(*ebiten.Image)) *image.RGBA {
	dst, picture := ebiten.NewImage(size.X, size.Y), image.NewRGBA(image.Rectangle{Max: size})
	defer dst.Deallocate()
	dst.Fill(background)
	draw(dst)
	dst.ReadPixels(picture.Pix)
	return picture
}

func shot(size image.Point, background color.RGBA, clip *ebitenvfx.Clip, options *ebitenvfx.DrawOptions) *image.RGBA {
	return paint(size, background, func(dst *ebiten.Image) { ebitenvfx.Draw(dst, clip, options) })
}

// colorOf returns what a clip draws just inside its pivot.
func colorOf(clip *ebitenvfx.Clip, options *ebitenvfx.DrawOptions) color.RGBA {
	return shot(image.Pt(4, 4), none, clip, options).RGBAAt(1, 1)
}

// requireAlike compares every channel of every pixel.
func requireAlike(t *testing.T, want, got *image.RGBA, tolerance int, what ...any) {
	t.Helper()
	require.Equal(t, want.Rect, got.Rect, what)
	worst, at := 0, 0
	for i, v := range want.Pix {
		if apart := int(max(v, got.Pix[i]) - min(v, got.Pix[i])); apart > worst {
			worst, at = apart, i/4
		}
	}
	x, y := at%want.Rect.Dx(), at/want.Rect.Dx()
	require.LessOrEqual(t, worst, tolerance, "%v: at %d,%d want %v, got %v", what, x, y, want.RGBAAt(x, y), got.RGBAAt(x, y))
}
