package loader

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// BenchmarkLoad is for profiling; bench/load compares with image/png.
func BenchmarkLoad(b *testing.B) {
	src := FS(os.DirFS(corpus.Path(b, "atlases")))
	for name, opts := range map[string][]Option{
		"raw":      nil,
		"prepared": {Prepare(Preparation{})},
		"mipmaps":  {Prepare(Preparation{Mipmaps: true})},
		"linear":   {Prepare(Preparation{Mipmaps: true, Linear: true})},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, category := range []string{"impact", "persistent", "body", "muzzle"} {
					_, err := Load(b.Context(), src, category, opts...)
					require.NoError(b, err)
				}
			}
		})
	}
}
