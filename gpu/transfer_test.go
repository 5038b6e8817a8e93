package gpu

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestSpreadUploadKeepsToItsBudget(t *testing.T) {
	withAndWithoutMipmaps(t, 16, func(t *testing.T, s *stage) {
		atlas := mixedGrids(t)
		prepared, err := atlas.Prepare(s.options.Preparation())
		require.NoError(t, err)
		small := func(texture *Texture) Sprite { return scaled(clipOf(t, texture, "wide").Sprite(8, 8), 0.4, 0) }
		want := s.picture(small(s.upload(atlas)))
		const longestRow = 35 * 4
		for _, budget := range []int{math.MinInt, 0, 300} {
			transfer, err := s.StartUpload(atlas)
			require.NoError(t, err)
			for done := false; !done; {
				require.Nil(t, transfer.Texture())
				s.device.copied = 0
				done, err = transfer.Step(budget)
				require.NoError(t, err)
				require.Positive(t, s.device.copied)
				require.LessOrEqual(t, s.device.copied, max(budget, longestRow))
			}
			requireHolds(t, s.device, transfer.Texture().array, prepared)
			s.target.Bind()
			requireAlike(t, want, s.picture(small(transfer.Texture())), 0, budget)
		}
	})
}

func TestOldAtlasPlaysUntilTheTransferIsDone(t *testing.T) {
	s := newStage(t, 8, Options{})
	texture := s.upload(load(t, strip("c", nil, red)))
	sprite := clipOf(t, texture, "c").Sprite(4, 4)
	start := func() *Transfer {
		transfer, err := texture.StartReplace(load(t, strip("c", nil, blue)))
		require.NoError(t, err)
		return transfer
	}
	overtaken, transfer := start(), start()
	_, err := overtaken.Step(1)
	require.ErrorIs(t, err, context.Canceled)
	for done := false; !done; {
		require.Equal(t, red, s.pixel(sprite))
		done, err = transfer.Step(64)
		require.NoError(t, err)
	}
	transfer.Cancel() // too late to matter
	require.Equal(t, blue, s.pixel(sprite))

	orphan := start()
	texture.Release()
	_, err = orphan.Step(1)
	require.ErrorIs(t, err, ErrReleased)
}

func TestPreparingEarlyOrLateDrawsTheSame(t *testing.T) {
	withAndWithoutMipmaps(t, 16, func(t *testing.T, s *stage) {
		layer := fixture.Layer{ID: "c", Tile: 21}
		plain := load(t, layer)
		pixels := slices.Clone(plain.Layers[0].Pixels)
		want := s.picture(scaled(s.clip(plain).Sprite(8, 8), 0.3, 1))
		require.Equal(t, pixels, plain.Layers[0].Pixels, "Upload works on a copy")
		for _, preparation := range []loader.Preparation{{}, {Mipmaps: true}} {
			early, err := loader.Load(t.Context(), loader.FS(fixture.Atlas("test", layer)), "test", loader.Prepare(preparation))
			require.NoError(t, err)
			requireAlike(t, want, s.picture(scaled(s.clip(early).Sprite(8, 8), 0.3, 1)), 0, preparation)
		}
	})
}
