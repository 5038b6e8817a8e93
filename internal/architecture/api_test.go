package architecture

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	// Imported so that the test cache notices a change to any of them.
	_ "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	_ "github.com/vfxatlas/vfxatlas/gpu"
	_ "github.com/vfxatlas/vfxatlas/pack/pngpack"
)

var record = flag.Bool("record", false, "record the public API as that of a new release")

// The files in testdata are the API of the last release.
func TestPublicAPIKeepsItsPromises(t *testing.T) {
	var all []string
	for _, path := range strings.Fields(public) {
		all = append(all, module+path)
	}
	for _, build := range []struct {
		platform, env, dir string
		paths              []string
	}{
		{"desktop", "GOOS=linux GOARCH=amd64 CGO_ENABLED=0", ".", all},
		{"js", "GOOS=js GOARCH=wasm", ".", []string{module + "gpu", module + "loader"}}, // the two that differ there
		{"js", "GOOS=js GOARCH=wasm", "../../ebitenvfx", []string{"."}},                 // where Ebitengine needs no C compiler
	} {
		_, err := os.ReadDir(build.dir) // so that the test cache notices a change
		require.NoError(t, err)
		config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: build.dir, Env: append(os.Environ(), strings.Fields(build.env)...)}
		loaded, err := packages.Load(config, build.paths...)
		require.NoError(t, err)
		for _, p := range loaded {
			require.Empty(t, p.Errors)
			file := filepath.Join("testdata", p.Name+"."+build.platform+".export")
			if *record {
				write(t, file, p.Types)
			} else if _, err := os.Stat(file); err != nil && p.Name == "effect" { // no release has had it
				continue
			}
			for _, change := range apidiff.Changes(read(t, file, p.Types.Path()), p.Types).Changes {
				assert.True(t, change.Compatible, "%s: this breaks programs: %s", file, change.Message)
			}
		}
	}
}

func read(t *testing.T, file, importPath string) *types.Package {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	api, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, importPath)
	require.NoError(t, err)
	return api
}

func write(t *testing.T, file string, api *types.Package) {
	var out bytes.Buffer
	require.NoError(t, gcexportdata.Write(&out, token.NewFileSet(), api)) // without positions
	require.NoError(t, os.WriteFile(file, out.Bytes(), 0o666))
}
