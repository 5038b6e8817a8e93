package gpu

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

var allCodecs = []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3, atlasformat.ASTC}

func shipped(t *testing.T, s fixture.Shipping, opts ...loader.Option) *loader.Atlas {
	t.Helper()
	atlas, err := loader.Load(t.Context(), loader.FS(s.Files()), "fx", opts...)
	require.NoError(t, err)
	return atlas
}

// lacking is a device without some extensions.
type lacking struct {
	glapi.API
	words []string
}

func (l lacking) HasExtension(name string) bool {
	return !slices.ContainsFunc(l.words, func(word string) bool { return strings.Contains(name, word) }) && l.API.HasExtension(name)
}

func TestEveryCodecDrawsWithItsMipmaps(t *testing.T) {
	for _, options := range []Options{{}, {Mipmaps: true}, {Mipmaps: true, Linear: true}} {
		t.Run(fmt.Sprint(options), func(t *testing.T) {
			s := newStage(t, 32, options)
			for _, codec := range allCodecs {
				atlas := shipped(t, fixture.Shipping{Pages: 2, Linear: options.Linear}, s.LoadOption(), loader.Codecs(codec))
				require.Equal(t, codec, atlas.Codec)
				sprite := clipOf(t, s.upload(atlas), "p1").Sprite(0, 0)
				assert.Equal(t, image.Rect(0, 0, 16, 32), extent(s.picture(sprite), fixture.FormColors[codec]), codec)

				small := fixture.FormColors[codec]
				if options.Mipmaps {
					small = fixture.ReducedColor
				}
				assert.Equal(t, small, s.picture(scaled(sprite, 0.25, 0)).RGBAAt(1, 1), codec)
			}
			assert.Zero(t, s.device.GetError())
		})
	}
}

func TestLoadOptionAsksForWhatTheDeviceDraws(t *testing.T) {
	gl := gltest.Context(t)
	for missing, want := range map[string]atlasformat.Codec{"": atlasformat.BC7, "bptc": atlasformat.ASTC, "bptc astc": atlasformat.BC3, "bptc astc s3tc": ""} {
		s := stageOn(t, &device{API: lacking{gl, strings.Fields(missing)}}, 8, Options{})
		atlas := shipped(t, fixture.Shipping{Pages: 1}, s.LoadOption())
		assert.Equal(t, &loader.Preparation{}, atlas.Layers[0].Prepared)
		texture := s.upload(atlas)
		sprite := clipOf(t, texture, "p0").Sprite(0, 0)
		assert.Equal(t, fixture.FormColors[want], s.pixel(sprite), missing)

		// A reload may bring another form, or one that this device cannot draw.
		err := texture.Replace(shipped(t, fixture.Shipping{Pages: 1}, loader.Codecs(atlasformat.BC3)))
		if want == "" {
			assert.ErrorContains(t, err, `cannot draw the codec "bc3"`)
		} else {
			want = atlasformat.BC3
		}
		assert.Equal(t, fixture.FormColors[want], s.pixel(sprite), missing)
	}
}

func TestAScaledClipKeepsItsDrawnSizeAndPivot(t *testing.T) {
	s := newStage(t, 128, Options{})
	atlas := shipped(t, fixture.Shipping{Pages: 1, Scaled: true})
	atlas.Clips[0].Pivot, atlas.Clips[0].Filter = atlasformat.Point{X: 10, Y: 30}, atlasformat.FilterNearest
	sprite := s.clip(atlas).Sprite(20, 40)
	assert.Equal(t, image.Rect(10, 10, 42, 106), extent(s.picture(sprite), red))
	sprite.X, sprite.Rotation = 100, math.Pi/2
	assert.Equal(t, image.Rect(34, 30, 128, 62), extent(s.picture(sprite), red))
}

func TestBlocksAreCopiedByRows(t *testing.T) {
	s := newStage(t, 32, Options{Mipmaps: true})
	transfer, err := s.StartUpload(shipped(t, fixture.Shipping{Pages: 2}, s.LoadOption()))
	require.NoError(t, err)
	steps := 0
	for done := false; !done; steps++ {
		done, err = transfer.Step(1)
		require.NoError(t, err)
	}
	assert.Equal(t, map[bool]int{true: 2 * (16 + 8 + 4 + 2 + 1), false: 2 * 5}[s.device.Desktop()], steps, "WebGL takes each level whole")
	assert.Equal(t, image.Rect(0, 0, 16, 32), extent(s.picture(clipOf(t, transfer.Texture(), "p1").Sprite(0, 0)), fixture.FormColors[atlasformat.BC7]))
}

func TestAnArrayTakesBlocksAsABatch(t *testing.T) {
	array := NewTextureArray(Context{gl: newDevice(t)})
	defer array.Release()
	require.NoError(t, loader.Upload(array, shipped(t, fixture.Shipping{Pages: 2}, loader.Codecs(atlasformat.BC3))))
	for want, err := range map[string]error{
		"use the matching call":        array.UploadLayer(0, 4, 1, 1, make([]byte, 64)),
		"level is 5":                   array.UploadBlocks(0, 5, 4, 4, make([]byte, 16)),
		"are not whole blocks":         array.UploadBlocks(0, 0, 6, 4, make([]byte, 32)),
		"4x4 px of bc3 need 16":        array.UploadBlocks(0, 0, 4, 4, make([]byte, 15)),
		"do not fit a slice of 32x32":  array.UploadBlocks(0, 1, 64, 64, make([]byte, 4096)),
		`cannot draw the codec "etc2"`: array.CreateBlockAtlas("etc2", false, 64, 64, 1, 1),
		"no size for blocks":           array.CreateBlockAtlas("bc3", false, 64, 32, 1, 5),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestAnAtlasThatComesPageByPageDrawsTheSame(t *testing.T) {
	withAndWithoutMipmaps(t, 32, func(t *testing.T, s *stage) {
		for _, form := range []loader.Option{nil, s.LoadOption()} {
			pictures := func(texture *Texture) []*image.RGBA {
				sprite := clipOf(t, texture, "p4").Sprite(0, 0)
				return []*image.RGBA{s.picture(sprite), s.picture(scaled(sprite, 0.1, 0))}
			}
			want := pictures(s.upload(shipped(t, fixture.Shipping{Pages: 5}, form)))
			atlas := shipped(t, fixture.Shipping{Pages: 5}, form, loader.PageByPage())
			assert.Equal(t, want, pictures(s.upload(atlas)))

			transfer, err := s.StartUpload(atlas)
			for done := false; !done && err == nil; time.Sleep(time.Millisecond) {
				done, err = transfer.Step(8192)
			}
			require.NoError(t, err)
			assert.Equal(t, want, pictures(transfer.Texture()))
		}
	})
}

func TestAPageThatFailsLaterLeavesTheOldAtlas(t *testing.T) {
	s := newStage(t, 8, Options{})
	texture := s.upload(shipped(t, fixture.Shipping{Pages: 1}))
	objects, files := s.device.objects, fixture.Shipping{Pages: 4}.Files()
	delete(files, fixture.ShippedFile(3, atlasformat.BC7))
	atlas, err := loader.Load(t.Context(), loader.FS(files), "fx", s.LoadOption(), loader.PageByPage())
	require.NoError(t, err)
	assert.ErrorAs(t, texture.Replace(atlas), new(*loader.LayerError))
	assert.Equal(t, red, s.pixel(clipOf(t, texture, "p0").Sprite(0, 0)))
	assert.LessOrEqual(t, s.device.objects, objects+3, "only the programs for two atlases are new")
}
