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

var record = flag.Bool("record", false, "record compatible additions to the public API")

// The files in testdata are the API as it was released, and are never written
// again. Those in testdata/current show each addition in a review.
func TestPublicAPIKeepsItsPromises(t *testing.T) {
	var all []string
	for _, path := range strings.Fields(public) {
		all = append(all, module+path)
	}
	for _, platform := range []struct {
		name, env string
		paths     []string
	}{
		{"desktop", "GOOS=linux GOARCH=amd64 CGO_ENABLED=0", all},
		{"js", "GOOS=js GOARCH=wasm", []string{module + "gpu", module + "loader"}}, // the two that differ there
	} {
		config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Env: append(os.Environ(), strings.Fields(platform.env)...)}
		loaded, err := packages.Load(config, platform.paths...)
		require.NoError(t, err)
		for _, p := range loaded {
			require.Empty(t, p.Errors)
			name := p.Name + "." + platform.name + ".export"
			for _, change := range changesSince(t, filepath.Join("testdata", name), p.Types) {
				assert.True(t, change.Compatible, "%s: this breaks programs: %s", name, change.Message)
			}
			compareWithCurrent(t, filepath.Join("testdata", "current", name), p.Types)
		}
	}
}

// The module came after the release, so it has only a current record.
func TestPublicAPIOfEbitenvfx(t *testing.T) {
	const dir = "../../ebitenvfx"
	_, err := os.ReadDir(dir) // so that the test cache notices a change
	require.NoError(t, err)
	env := append(os.Environ(), "GOOS=js", "GOARCH=wasm") // where Ebitengine needs no C compiler
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir, Env: env}, ".")
	require.NoError(t, err)
	require.Empty(t, loaded[0].Errors)
	compareWithCurrent(t, filepath.Join("testdata", "current", "ebitenvfx.js.export"), loaded[0].Types)
}

func changesSince(t *testing.T, file string, now *types.Package) []apidiff.Change {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	then, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, now.Path())
	require.NoError(t, err)
	return apidiff.Changes(then, now).Changes
}

func compareWithCurrent(t *testing.T, file string, now *types.Package) {
	if *record && !t.Failed() {
		var out bytes.Buffer
		require.NoError(t, gcexportdata.Write(&out, token.NewFileSet(), now)) // without positions
		require.NoError(t, os.WriteFile(file, out.Bytes(), 0o666))
	}
	for _, change := range changesSince(t, file, now) {
		assert.Fail(t, "the public API has changed", "%s: %s; if it is to be a promise, run this test with -record", file, change.Message)
	}
}
