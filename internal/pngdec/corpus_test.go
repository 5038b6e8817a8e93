package pngdec

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

func TestCorpusEqualsImagePNG(t *testing.T) {
	root := os.DirFS(corpus.Path(t))
	valid, invalid := 0, 0
	require.NoError(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".png") {
			return err
		}
		data, err := fs.ReadFile(root, name)
		require.NoError(t, err)
		if strings.HasPrefix(name, "pngsuite/x") {
			invalid++
			for set, k := range kernelSets {
				_, err := decodeWith(k, data)
				assert.Error(t, err, "%s, %s", name, set)
			}
			return nil
		}
		valid++
		want, err := reference(data)
		require.NoError(t, err, name)
		requirePixels(t, want, data, name)
		return nil
	}))
	assert.NotZero(t, valid)
	assert.NotZero(t, invalid)
	t.Logf("%d valid and %d invalid files", valid, invalid)
}

// BenchmarkFlipbooks is for profiling; bench/decode compares with other decoders.
func BenchmarkFlipbooks(b *testing.B) {
	names, err := filepath.Glob(corpus.Path(b, "flipbooks", "*.png"))
	require.NoError(b, err)
	var files, images [][]byte
	total := 0
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(b, err)
		pixels, err := decodeWith(fastest, data)
		require.NoError(b, err)
		files, images = append(files, data), append(images, pixels)
		total += len(pixels)
	}
	for set, k := range kernelSets {
		b.Run(set, func(b *testing.B) {
			b.SetBytes(int64(total))
			b.ReportAllocs()
			for b.Loop() {
				for i, data := range files {
					require.NoError(b, decode(b.Context(), k, images[i], data))
				}
			}
		})
	}
}
