package bake

import (
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// refused requires a bake to fail with those words, and to change no file.
func refused(t *testing.T, req Request, want string) {
	t.Helper()
	before := snapshot(t)
	_, err := Bake(t.Context(), req)
	assert.ErrorContains(t, err, want)
	assert.Equal(t, before, snapshot(t))
}

func TestUnlistedImageIsSparedUnlessItHasTheSamePixels(t *testing.T) {
	req := studio(t, noise(3, 4, 4)...)
	save(t, "vfx/fx/boom.png", fixture.PNG(fixture.Noise(8, 8, 7)))
	refused(t, req, "no layer lists it")

	req.Force = true
	bake(t, req)
	require.NoError(t, os.Remove(manifest))
	req.Force = false
	bake(t, req)
	assert.Len(t, tiles(t, req), 3)
}

func TestHandMadeImageIsSparedUnlessItHasTheSamePixels(t *testing.T) {
	req := studio(t, noise(3, 4, 4)...)
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "boom"}))
	refused(t, req, "boom.png may be the only copy of its art")

	req.Force = true
	own := req
	own.Sources = []string{boomImage}
	refused(t, own, "boom.png is being read")
	bake(t, req)

	req.Force = false
	tweak(t, provenance.Forget)
	bake(t, req)
	assert.Len(t, tiles(t, req), 3)

	tweak(t, provenance.Forget)
	save(t, boomImage, []byte("no picture"))
	bake(t, req)
	assert.Len(t, tiles(t, req), 3)
}

func TestSourceFoldersAreNotWrittenTo(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	req.Root = "art"
	refused(t, req, "among the frames")

	req.Root = "."
	bake(t, req)
	save(t, "other/1.png", fixture.PNG(fixture.Noise(4, 4, 7)))
	for _, id := range []string{"f8", "new"} {
		refused(t, Request{Sources: []string{"other"}, Root: ".", Category: "art", ID: id}, "fx/boom")
	}
}

func TestImageThatAnotherLayerCameFromIsSpared(t *testing.T) {
	req := studio(t, noise(1, 4, 4)...)
	bake(t, req)
	z := Request{Sources: []string{"vfx/fx/boom.png"}, Root: "vfx", Category: "fx", ID: "z"}
	z.set("grid", "1x1")
	bake(t, z)
	req.set("fps", 12)
	bake(t, req) // which leaves the image as it is
	req.set("tile", 2)
	refused(t, req, "is art that fx/z was baked from")
	_, err := Remove(t.Context(), "vfx", "fx", "boom", Despite{})
	assert.ErrorContains(t, err, "is art that fx/z was baked from")
	assert.FileExists(t, "vfx/fx/boom.png")

	_, err = Remove(t.Context(), "vfx", "fx", "z", Despite{})
	require.NoError(t, err)
	bake(t, req)
}

const boomImage = "vfx/fx/boom.png"

// saveAgain decodes an image, lets paint change it, and saves it as another program would.
func saveAgain(t *testing.T, file string, paint func(texel.Image)) {
	m, err := imagefile.Decode(t.Context(), file, []byte(snapshot(t)[file]))
	require.NoError(t, err)
	paint(m)
	save(t, file, fixture.PNG(&image.NRGBA{Pix: m.Pix, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}))
}

func retouch(m texel.Image) { m.Pix[0] ^= 0xff }
func optimise(texel.Image)  {}

// asTheReleaseBakedIt takes the stamp from the image, and gives the record the digest of that file.
func asTheReleaseBakedIt(t *testing.T) {
	stamped := snapshot(t)[boomImage]
	plain := stamped[:pngdec.HeaderSize] + stamped[bakestamp.HeadSize:]
	save(t, boomImage, []byte(plain))
	tweak(t, func(l *atlasformat.Layer) {
		r, err := provenance.Of(l)
		require.NoError(t, err)
		r.Image = provenance.FileDigest(l, provenance.Frames, []byte(plain))
		require.NoError(t, r.Store(l))
	})
}

func eachKindOfRecord(t *testing.T, test func(t *testing.T, req Request)) {
	for name, age := range map[string]func(*testing.T){"stamped": func(*testing.T) {}, "released": asTheReleaseBakedIt} {
		t.Run(name, func(t *testing.T) {
			req := studio(t, noise(4, 8, 8)...)
			bake(t, req)
			age(t)
			test(t, req)
		})
	}
}

func TestARetouchedImageOutlivesAllButForce(t *testing.T) {
	eachKindOfRecord(t, func(t *testing.T, req Request) {
		asBaked := tiles(t, req)
		saveAgain(t, boomImage, retouch)
		work := snapshot(t)[boomImage]
		for name, text := range map[setting.Name]string{"fps": "24", "loop": "loop", "pivot": "2,3", "direction": "reverse"} {
			req.Edits = setting.Edits{name: text}
			result := bake(t, req)
			assert.True(t, result.Changed, name)
			assert.Contains(t, said(result), "has been retouched since it was baked, and stays as it is; --force", name)
			assert.Equal(t, work, snapshot(t)[boomImage], name)
		}
		survey, err := Plan(t.Context(), "vfx")
		require.NoError(t, err)
		assert.Empty(t, survey.Due)
		assert.Len(t, survey.Retouched, 1)

		req.Edits = setting.Edits{"tile": "4"}
		refused(t, req, "has been retouched since it was baked, and would be lost")
		export(t, noise(5, 8, 8)...)
		refused(t, due(t)[0], "has been retouched")
		export(t, noise(4, 8, 8)...)

		req.Edits, req.Force = setting.Edits{"direction": "forward"}, true
		bake(t, req)
		assert.Equal(t, asBaked, tiles(t, req))
	})
}

func TestAnOptimisedImageStaysUntilItsPixelsChange(t *testing.T) {
	eachKindOfRecord(t, func(t *testing.T, req Request) {
		saveAgain(t, boomImage, optimise)
		before := snapshot(t)
		survey, err := Plan(t.Context(), "vfx")
		require.NoError(t, err)
		assert.Equal(t, Survey{Current: 1}, survey)
		req.Force = true
		assert.False(t, bake(t, req).Changed)
		assert.Equal(t, before, snapshot(t))

		req.Edits, req.Force = setting.Edits{"tile": "4"}, false
		assert.Empty(t, said(bake(t, req)))
		assert.Equal(t, 4, tiles(t, req)[0].Width)
	})
}

func TestARetouchThatKeepsTheStampIsStillOne(t *testing.T) {
	req := studio(t, noise(4, 8, 8)...)
	bake(t, req)
	stamp := bakestamp.Read([]byte(snapshot(t)[boomImage]))
	saveAgain(t, boomImage, retouch)
	save(t, boomImage, bakestamp.Add([]byte(snapshot(t)[boomImage]), stamp))
	assert.Len(t, tiles(t, req), 4, "it loads")
	req.Edits = setting.Edits{"tile": "4"}
	refused(t, req, "has been retouched")
}

func TestRetouchedVectorsAreNotDroppedUnasked(t *testing.T) {
	req := studio(t, noise(3, 8, 8)...)
	req.Edits = setting.Edits{"motion": "true"}
	bake(t, req)
	saveAgain(t, "vfx/fx/boom.motion.png", retouch)
	req.Edits = setting.Edits{"motion": "false"}
	refused(t, req, "boom.motion.png has been retouched")
}

func TestAnImageOfAnotherBakeDoesNotLoadAndIsMended(t *testing.T) {
	eachKindOfRecord(t, func(t *testing.T, req Request) {
		want, old := tiles(t, req), snapshot(t)[manifest]
		req.Edits = setting.Edits{"tile": "4", "grid": "4x4"} // the same size of image
		bake(t, req)
		save(t, manifest, []byte(old))
		_, err := loader.Load(t.Context(), loader.FS(os.DirFS("vfx")), "fx")
		assert.ErrorContains(t, err, `layers[0] "boom": fx/boom.png is from another bake than its manifest`)
		bake(t, due(t)[0])
		assert.Equal(t, want, tiles(t, req))
	})
}

func TestAnUnreadableManifestStopsABakeThatCouldHarmItsArt(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	bake(t, req)
	save(t, "vfx/assets.manifest.json", []byte(`{"bundles": []}`))
	req.Edits = setting.Edits{"tile": "3"}
	bake(t, req)

	save(t, "vfx/other.manifest.json", []byte(`{"layers": [`))
	req.Edits, req.Force = setting.Edits{"tile": "2"}, true
	refused(t, req, "other.manifest.json")
	req.Edits = setting.Edits{"fps": "12"}
	bake(t, req)
}
