package notices

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestGather(t *testing.T) {
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{
		"go/LICENSE":    {Data: []byte("Go's terms")},
		"a/Licence.md":  {Data: []byte("A's terms")},
		"a/NOTICE":      {Data: []byte("A's notice")},
		"bare/VERSION":  {},
		"bare/licenser": {},
	})
	gather := func(root string, modules ...string) (string, error) {
		text, err := Gather(func(args ...string) (string, error) {
			if args[0] == "env" {
				return filepath.Join(dir, root), nil
			}
			var lines []string
			for _, module := range modules {
				lines = append(lines, module+"\t"+filepath.Join(dir, module))
			}
			return strings.Join(lines, "\n\n"), nil
		})
		return string(text), err
	}

	text, err := gather("go", "a", "a")
	require.NoError(t, err)
	assert.Equal(t, "==== a: Licence.md\n\nA's terms\n==== a: NOTICE\n\nA's notice\n==== Go: LICENSE\n\nGo's terms\n", text)

	text, err = gather("bare", "a")
	require.NoError(t, err)
	assert.Contains(t, text, "https://go.dev/LICENSE")

	_, err = gather("go", "a", "bare")
	assert.ErrorContains(t, err, "bare has no licence file")
}
