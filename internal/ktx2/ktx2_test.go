package ktx2

import (
	"bytes"
	"errors"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func samplePage(codec atlasformat.Codec, srgb bool) Page {
	p := Page{Header: Header{codec, srgb, 128, 64}, Source: "digest"}
	p.Frames = []Frame{{image.Rect(4, 8, 20, 30), image.Rect(5, 9, 19, 29), image.Rectangle{}, [4]int{1, 2, 3, 4}, [4]int{}, true}}
	for level := range 1 + ReducedLevels {
		blocks := make([]byte, p.LevelBytes(level))
		_, _ = rand.NewChaCha8([32]byte{byte(level)}).Read(blocks[:16])
		p.Levels = append(p.Levels, blocks)
	}
	return p
}

func written(t testing.TB, p Page) []byte {
	file, err := Write(p)
	require.NoError(t, err)
	return file
}

func read(data []byte) (Page, error) {
	f, err := Parse(data)
	if err != nil {
		return Page{}, err
	}
	p := Page{Header: f.Header, Frames: f.Frames, Source: f.Source}
	for level := range 1 + ReducedLevels {
		blocks, err := f.Inflate(level, make([]byte, f.LevelBytes(level)+Slack))
		if err != nil {
			return Page{}, err
		}
		p.Levels = append(p.Levels, blocks)
	}
	return p, nil
}

// foreign returns the file without our checksum, as another tool would write it.
func foreign(file []byte) []byte {
	return bytes.Replace(file, []byte(checksumKey), []byte("somebodyElsesKey"), 1)
}

func TestAPageComesBackAsItWasWritten(t *testing.T) {
	for _, k := range kinds {
		for _, srgb := range []bool{false, true} {
			want := samplePage(k.codec, srgb)
			got, err := read(written(t, want))
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	}
}

func TestNoDamageGoesUnnoticed(t *testing.T) {
	want := samplePage(atlasformat.BC7, false)
	file := written(t, want)
	for at := range file {
		_, err := read(file[:at])
		require.ErrorIs(t, err, errCutShort, at)

		changed := slices.Clone(file)
		changed[at] ^= 4
		if got, err := read(changed); err == nil { // the checksum's own key may be hit
			require.Equal(t, want.Levels, got.Levels, at)
			require.Equal(t, want.Header, got.Header, at)
		}
	}
}

func TestOtherKindsAreRefusedByName(t *testing.T) {
	for _, c := range []struct {
		at    int
		value uint32
		want  string
	}{
		{0, 0, "not a KTX2 file"},
		{atFormat, 0, "Basis Universal"},
		{atFormat, 37, "Vulkan format 37"},
		{atWidth, 100, "multiples of 64"},
		{atWidth, 1 << 30, "up to 65,472"},
		{atWidth, 16384, "claims 8192 bytes"},
		{atLayers, 2, "an array"},
		{atFaces, 6, "a cube"},
		{atLevels, 1, "has 1 mipmap levels"},
		{atScheme, 3, "scheme 3"},
		{atLevelIndex + 5*levelIndexRow + 12, 0, "premultiplied"},
	} {
		file := foreign(written(t, samplePage(atlasformat.BC3, false)))
		le.PutUint32(file[c.at:], c.value)
		_, err := read(file)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestABombStopsAtItsLevelsSize(t *testing.T) {
	var stream bytes.Buffer // a stream does not state its length
	w, err := zstd.NewWriter(&stream)
	require.NoError(t, err)
	_, err = w.Write(make([]byte, 64<<20))
	require.NoError(t, errors.Join(err, w.Close()))
	for _, bomb := range [][]byte{stream.Bytes(), w.EncodeAll(make([]byte, 64<<20), nil), w.EncodeAll([]byte("short"), nil)} {
		file := foreign(written(t, samplePage(atlasformat.BC7, false)))
		le.PutUint64(file[atLevelIndex:], uint64(len(file)))
		le.PutUint64(file[atLevelIndex+8:], uint64(len(bomb)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = read(append(file, bomb...))
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, "does not inflate to the 8192 bytes")
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20))
	}
}

func FuzzRead(f *testing.F) {
	for _, k := range kinds {
		file := written(f, samplePage(k.codec, false))
		f.Add(file)
		f.Add(foreign(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if h, err := ReadHeader(data); err != nil || h.LevelBytes(0) > 1<<20 { // the loader compares it with the manifest first
			return
		}
		p, err := read(data)
		if err != nil {
			return
		}
		for level, blocks := range p.Levels {
			require.Len(t, blocks, int(p.LevelBytes(level)))
		}
		for _, frame := range p.Frames {
			require.True(t, frame.Alpha.Union(frame.Additive).In(image.Rect(0, 0, p.Width, p.Height)))
		}
	})
}
