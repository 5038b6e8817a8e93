package art

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestFileThatWasNotKeptIsReadAgainAndMustMatchTheHash(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(file string, seed uint64) {
		require.NoError(t, os.WriteFile(file, fixture.PNG(fixture.Noise(3, 2, seed)), 0o666))
	}
	save("1.png", 1)
	save("2.png", 2)
	s, err := Open(t.Context(), []string{"1.png", "2.png"})
	require.NoError(t, err)
	s.data[1] = nil
	m, err := s.Frame(t.Context(), 1)
	require.NoError(t, err)
	assert.Equal(t, fixture.Noise(3, 2, 2).Pix, m.Pix)

	swapped, err := Hash(t.Context(), []string{"2.png", "1.png"})
	require.NoError(t, err)
	assert.NotEqual(t, s.Hash, swapped)

	save("2.png", 3)
	_, err = s.Frame(t.Context(), 1)
	assert.ErrorContains(t, err, "2.png changed while it was being read")
}
