//go:build !js

package webgl

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

// runTests runs a test binary in a page, where those named must be among the
// tests that pass.
func runTests(t *testing.T, p gltest.Program, names ...string) {
	t.Helper()
	p.Args = append(p.Args, "-test.v", "-test.timeout=170s") // within the browser's patience, so that a test that hangs is named
	output := gltest.RunInBrowser(t, p)
	t.Log(output)
	for _, name := range names {
		require.Contains(t, output, "--- PASS: "+name)
	}
}

func folder(name string, files fs.FS) http.Handler {
	return http.StripPrefix("/"+name, http.FileServerFS(files))
}

func TestGLAPIInChromium(t *testing.T) {
	runTests(t, gltest.Program{Site: gltest.BuildWasm(t, "../../internal/glapi", "test", "-c")}, "TestNoObjectIsKeptForEver")
}

func TestGPUInChromium(t *testing.T) {
	p := gltest.Program{Site: gltest.BuildWasm(t, "../../gpu", "test", "-c")}
	names := []string{"TestFramesMatchTheCPU", "TestThePictureComesBackAfterEachLoss", "TestEveryCodecDrawsWithItsMipmaps", "TestEveryCodecComesBackAfterALoss"}
	if dir, err := corpus.Dir(); err == nil {
		p.Env = map[string]string{"VFXATLAS_CORPUS": "corpus"}
		p.Routes = map[string]http.Handler{"/corpus/": folder("corpus", os.DirFS(dir))}
		names = append(names, "TestRealFramesMatchTheCPU")
	}
	runTests(t, p, names...)
}

func TestLoaderInChromium(t *testing.T) {
	routes, mux := loadingRoutes(), http.NewServeMux()
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	other := httptest.NewServer(mux)
	t.Cleanup(other.Close)
	runTests(t, gltest.Program{
		Site:   gltest.BuildWasm(t, ".", "test", "-c"),
		Args:   []string{"-test.run=^TestLoading"},
		Env:    map[string]string{"OTHER_ORIGIN": other.URL},
		Routes: routes,
		Expected: func(m chromedp.ConsoleMessage) bool { // Chromium logs each failed request
			about := m.URL + m.Text
			return !m.IsException() && (strings.Contains(about, "/nowhere/") || strings.Contains(about, "/cut-once") ||
				strings.Contains(about, "/fetch/") || strings.Contains(about, other.URL+"/echo/"))
		},
	}, "TestLoadingLetsThePageRun", "TestLoadingTrustsTheCacheForHashedPages")
}

func TestFramesAgreeWithDesktopGL(t *testing.T) {
	site := gltest.BuildWasm(t, ".", "test", "-c")
	compare := func(t *testing.T, atlases fs.FS) {
		desktop := fstest.MapFS{}
		for name, picture := range drawScenes(t, loader.FS(atlases)) {
			desktop[name] = &fstest.MapFile{Data: picture.Pix}
		}
		runTests(t, gltest.Program{
			Site:   site,
			Args:   []string{"-test.run=^TestScenes"},
			Routes: map[string]http.Handler{"/atlases/": folder("atlases", atlases), "/desktop/": folder("desktop", desktop)},
		}, "TestScenesAgreeWithDesktopGL")
	}
	t.Run("samples", func(t *testing.T) { compare(t, samples.FS) })
	t.Run("real atlases", func(t *testing.T) { compare(t, os.DirFS(corpus.Path(t, "atlases"))) })
}
