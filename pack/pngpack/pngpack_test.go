package pngpack

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack"
)

func pngFile(name string, m image.Image) File { return File{name, fixture.PNG(m)} }

func noiseFiles(n, width, height int) (files []File) {
	for i := range n {
		files = append(files, pngFile(fmt.Sprintf("s%d.png", i), fixture.Noise(width, height, uint64(i))))
	}
	return files
}

func mustPack(t *testing.T, opts Options, files ...File) *Output {
	t.Helper()
	out, err := Pack(t.Context(), files, opts)
	require.NoError(t, err)
	return out
}

// refusal returns the error of a call that must fail with code and no result.
func refusal(t *testing.T, code pack.Code, opts Options, files ...File) (e *pack.Error) {
	t.Helper()
	out, err := Pack(t.Context(), files, opts)
	assert.Nil(t, out)
	require.ErrorIs(t, err, code)
	require.ErrorAs(t, err, &e)
	return e
}

func TestOrderAndCoresChangeNoByte(t *testing.T) {
	files := append(noiseFiles(6, 9, 5), noiseFiles(3, 4, 7)...) // some share a name
	opts := Tight()
	opts.Rotate = true
	want := mustPack(t, opts, files...)
	slices.Reverse(files)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	assert.Equal(t, want, mustPack(t, opts, files...))
}

func TestALayoutGivesTheSameFilesUntilItIsEdited(t *testing.T) {
	ctx, files, opts := t.Context(), noiseFiles(5, 6, 3), Tight()
	sprites, err := Decode(ctx, files, opts)
	require.NoError(t, err)
	layout, err := pack.NewLayout(opts.Options)
	require.NoError(t, err)
	require.NoError(t, layout.Add(ctx, sprites...))
	download := func() *Output {
		result, err := layout.Render(ctx)
		require.NoError(t, err)
		out, err := Encode(ctx, result, opts)
		require.NoError(t, err)
		return out
	}
	assert.Equal(t, mustPack(t, opts, files...), download())

	require.NoError(t, layout.Move("s2", 1, 40, 7))
	assert.Regexp(t, `"s2", "page": 1, "file": "atlas_1.png", "x": 40, "y": 7`, string(download().Metadata[0].Data))
}

func TestCancellingGivesTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	out, err := Pack(ctx, noiseFiles(3, 2, 2), Tight())
	assert.Nil(t, out)
	assert.Equal(t, context.Canceled, err)
}
