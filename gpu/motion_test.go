package gpu

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func fading(clip Clip, ms time.Duration) Sprite {
	sprite := clip.Sprite(0, 0)
	sprite.CrossFade, sprite.Age = true, ms*time.Millisecond
	return sprite
}

func boxAt(x int) image.Rectangle { return image.Rect(x, 12, x+8, 20) }

// requireOnlyBoxAt requires the white box of fixture.Sliding, whole and with no ghost beside it.
func requireOnlyBoxAt(t *testing.T, x int, got *image.RGBA, about ...any) {
	t.Helper()
	want := tiles(got.Rect.Dx(), got.Rect.Dy(), black)
	fill(want, boxAt(x), white)
	requireAlike(t, (*image.RGBA)(want), got, 1, about...)
}

func TestVectorsMoveTheArtInEveryDirection(t *testing.T) {
	for _, options := range []Options{{}, {Mipmaps: true, Linear: true}} {
		s := newStage(t, 32, options)
		for direction, boxes := range map[string]map[time.Duration]int{
			"forward": {0: 4, 25: 6, 50: 8, 100: 12, 175: 18}, "reverse": {25: 18, 150: 8}, "pingpong": {150: 16, 225: 18, 375: 6},
		} {
			layer := fixture.Sliding("box")
			layer.Fields["direction"] = direction
			clip := s.clip(load(t, layer))
			for ms, x := range boxes {
				requireOnlyBoxAt(t, x, s.picture(fading(clip, ms)), direction, ms)
			}
		}
	}
}

func TestWithoutVectorsItIsACrossFade(t *testing.T) {
	s, plain := newStage(t, 32, Options{}), fixture.Sliding("box")
	moving := s.clip(load(t, plain))
	plain.Motion = nil
	still := s.clip(load(t, plain))
	ignoring := fading(moving, 50)
	ignoring.IgnoreMotion = true
	require.Equal(t, s.picture(fading(still, 50)), s.picture(ignoring))
	require.Equal(t, s.picture(fading(still, 250)), s.picture(fading(moving, 250)), "the seam's are zero")

	stripped := load(t, fixture.Sliding("box"))
	stripped.Motion = nil
	require.Equal(t, s.picture(fading(still, 50)), s.picture(fading(s.clip(stripped), 50)))
}

// bilinear reads a rectangle of m as GL would if its edges were clamped.
func bilinear(m *image.NRGBA, r image.Rectangle, x, y float64) (v [4]float64) {
	x, y = x-0.5, y-0.5
	for corner := range 4 {
		cx, cy := math.Floor(x)+float64(corner&1), math.Floor(y)+float64(corner>>1)
		p := m.Pix[m.PixOffset(r.Min.X+min(max(int(cx), 0), r.Dx()-1), r.Min.Y+min(max(int(cy), 0), r.Dy()-1)):]
		for c := range v {
			v[c] += float64(p[c]) * (1 - math.Abs(x-cx)) * (1 - math.Abs(y-cy))
		}
	}
	return v
}

func TestAnyVectorsFollowTheFormulaAndStayInTheirFrame(t *testing.T) {
	const side, mix = 30, 0.3 // which is no multiple of the vectors' scale
	frames, vectors := tiles(side, side, red, black, black), fixture.Noise(24, 8, 1)
	for i := range 2 * side * side {
		x, y := side+i/side, i%side
		frames.SetNRGBA(x, y, color.NRGBA{0, byte(128 + 100*math.Sin(float64(x)/5)), byte(8 * y), 255})
	}
	s := newStage(t, side, Options{})
	layer := fixture.Layer{ID: "c", Tile: side, Cols: 3, Image: frames, Motion: vectors, Fields: fixture.Sliding("").Fields}
	got, want := s.picture(fading(s.clip(load(t, layer)), 130)), image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side)+0.5, float64(i/side)+0.5
		uv := bilinear(vectors, image.Rect(8, 0, 16, 8), x/4, y/4)
		for c := range uv {
			uv[c] = (uv[c] - 128) / 127 * fixture.MotionRange
		}
		a := bilinear(frames, image.Rect(side, 0, 2*side, side), x-mix*uv[0], y-mix*uv[1])
		b := bilinear(frames, image.Rect(2*side, 0, 3*side, side), x+(1-mix)*uv[2], y+(1-mix)*uv[3])
		for c := range a {
			want.Pix[4*i+c] = byte(math.Round((1-mix)*a[c] + mix*b[c]))
		}
	}
	requireAlike(t, want, got, 3)
	require.Zero(t, brightest(got).R, "the frame before")
}

func TestTheQuadCoversArtThatSwingsOutOfBothFrames(t *testing.T) {
	layer := fixture.Sliding("box")
	// Down and back again.
	layer.Motion = tiles(8, 8, color.RGBA{128 + 64, 128 + 96, 128 + 64, 128 - 96}, color.RGBA{128, 128, 128, 128}, color.RGBA{128, 128, 128, 128})
	s := newStage(t, 32, Options{})
	require.Equal(t, boxAt(8).Add(image.Pt(0, 6)), extent(s.picture(fading(s.clip(load(t, layer)), 50)), white))
}

func TestMovingSpritesShareADrawCallWithOthers(t *testing.T) {
	s := newStage(t, 32, Options{})
	var sprites []Sprite
	for i, c := range []color.RGBA{red, green, blue, slate, red, green} {
		sprites = append(sprites, scaled(s.clip(load(t, strip("c", nil, c, c))).Sprite(float32(4+4*i), 2), 0.5, 0))
		sprites[i].CrossFade, sprites[i].Age = i%2 == 0, 50*time.Millisecond
	}
	moving := fading(clipOf(t, s.upload(load(t, strip("other", nil, red), fixture.Sliding("box"))), "box"), 50)
	for at, calls := range map[[2]int]int{{0, 3}: 1, {2, 3}: 1, {3, 3}: 1, {1, 6}: 2, {5, 6}: 2} {
		want := s.picture(sprites[:at[1]]...)
		fill((*image.NRGBA)(want), boxAt(8), white)
		requireAlike(t, want, s.picture(slices.Insert(slices.Clone(sprites[:at[1]]), at[0], moving)...), 1, at)
		require.Equal(t, calls, s.Stats().DrawCalls, at)
	}
}

func TestAMaterialSeesMovedArt(t *testing.T) {
	s := newStage(t, 32, Options{})
	material, err := s.NewMaterial("vec4 shade(Fragment f) { return min(f.texel, sampleClip(f.uv)); }")
	require.NoError(t, err)
	sprite := fading(s.clip(load(t, fixture.Sliding("box"))), 50)
	sprite.Material = material
	requireOnlyBoxAt(t, 8, s.picture(sprite))
}

func TestVectorsComeWithEveryKindOfUpload(t *testing.T) {
	s, source := newStage(t, 32, Options{}), loader.FS(fixture.Atlas("test", fixture.Sliding("first"), fixture.Sliding("box")))
	texture := s.upload(load(t, strip("box", nil, red)))
	clip := clipOf(t, texture, "box")
	for name, option := range map[string]loader.Option{"only": loader.Only("box"), "paged": loader.PageByPage(), "prepared": s.LoadOption()} {
		atlas, err := loader.Load(t.Context(), source, "test", option)
		require.NoError(t, err)
		transfer, err := texture.StartReplace(atlas)
		require.NoError(t, err)
		for done := false; !done; time.Sleep(10 * time.Microsecond) {
			done, err = transfer.Step(1000)
			require.NoError(t, err)
		}
		requireOnlyBoxAt(t, 8, s.picture(fading(clip, 50)), name)
		require.Equal(t, atlas.TextureBytes(), texture.Bytes())
	}
}

func TestTrimmedVectorsAreZeroPastTheirEdge(t *testing.T) {
	s, trimmed := newStage(t, 32, Options{}), load(t, fixture.Sliding("box"))
	fields := trimmed.Clips[0].Motion.Fields
	fields[0].Frame = atlasformat.Frame{Y: 2, W: 8, H: 3, OffsetY: 2}
	cleared := fixture.Sliding("box")
	fill(cleared.Motion.(*image.NRGBA), image.Rect(0, 5, 8, 6), color.RGBA{128, 128, 128, 128})
	requireAlike(t, s.picture(fading(s.clip(load(t, cleared)), 50)), s.picture(fading(s.clip(trimmed), 50)), 8)
}
