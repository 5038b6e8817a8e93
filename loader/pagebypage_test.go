package loader

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestPagesAreFetchedOnlyAsTheyAreTaken(t *testing.T) {
	assertNoGoroutineLeft(t)
	const pages = 12
	files, prepare := fixture.Shipping{Pages: pages}.Files(), Prepare(Preparation{Mipmaps: true})
	whole, src := mustLoad(t, FS(files), prepare), watching(files)
	atlas := mustLoad(t, src, prepare, PageByPage())
	assert.Equal(t, whole.Clips, atlas.Clips)
	assert.Equal(t, []string{manifestFile}, src.files())

	taken := 0
	for fetched := range atlas.Fetch(t.Context()) {
		require.NoError(t, fetched.Err)
		assert.Equal(t, whole.Layers[fetched.Layer.Index], *fetched.Layer)
		taken++
		assert.LessOrEqual(t, len(src.files())-1, taken+2)
	}
	assert.Equal(t, pages, taken)
	assert.False(t, atlas.Layers[0].Loaded())

	ctx, cancel := context.WithCancel(t.Context())
	<-atlas.Fetch(ctx)
	cancel()
}

func TestAnOrdinaryAtlasHasNothingToFetch(t *testing.T) {
	for _, atlas := range []*Atlas{mustLoad(t, FS(sample())), {}, nil} {
		select {
		case _, open := <-atlas.Fetch(t.Context()):
			assert.False(t, open)
		default:
			t.Error("a loop over the channel would hang")
		}
	}
}

func TestAPageThatFailsLaterFailsTheUpload(t *testing.T) {
	assertNoGoroutineLeft(t)
	src := FS(changed(fixture.Shipping{Pages: 6}.Files(), "fx/4.png", nil))
	var failure *LayerError
	require.ErrorAs(t, Upload(&recorder{}, mustLoad(t, src, PageByPage())), &failure)
	assert.Equal(t, "fx/4.png", failure.File)
	_ = refused(t, src, []Option{PageByPage(), Partial()}, "cannot go with")
}
