//go:build !js

package gltest

import (
	_ "embed"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

//go:embed wasm.js
var runner []byte

// BuildWasm runs a go command, such as "build" or "test -c", on the package in
// dir. It returns a new folder that holds main.wasm and wasm_exec.js.
func BuildWasm(tb testing.TB, dir string, command ...string) string {
	tb.Helper()
	corpus.Long(tb)
	_, err := os.ReadDir(dir) // tells go test that a cached result depends on these files
	require.NoError(tb, err)
	site := tb.TempDir()
	goCommand := func(args ...string) string {
		cmd := exec.CommandContext(tb.Context(), "go", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		out, err := cmd.CombinedOutput()
		require.NoError(tb, err, "%s", out)
		return strings.TrimSpace(string(out))
	}
	goCommand(slices.Concat(command, []string{"-o", filepath.Join(site, "main.wasm")})...)
	glue, err := os.ReadFile(filepath.Join(goCommand("env", "GOROOT"), "lib", "wasm", "wasm_exec.js"))
	require.NoError(tb, err)
	require.NoError(tb, os.WriteFile(filepath.Join(site, "wasm_exec.js"), glue, 0o600))
	return site
}

// Program is a Go program to run in a page.
type Program struct {
	Site   string // from BuildWasm
	Args   []string
	Env    map[string]string
	Routes map[string]http.Handler `json:"-"` // what else the page's server has
	// Expected accepts console errors that the program provokes.
	Expected func(chromedp.ConsoleMessage) bool `json:"-"`
}

// RunInBrowser returns what a program printed in headless Chromium. The test
// fails unless it exits with 0.
func RunInBrowser(tb testing.TB, p Program) string {
	tb.Helper()
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(p.Site)))
	for pattern, handler := range p.Routes {
		mux.Handle(pattern, handler)
	}
	const page = `<!doctype html><link rel="icon" href="data:,"><script src="wasm_exec.js"></script>`
	require.NoError(tb, os.WriteFile(filepath.Join(p.Site, "index.html"), []byte(page), 0o600))
	require.NoError(tb, os.WriteFile(filepath.Join(p.Site, "wasm.js"), runner, 0o600))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Only an isolated page has a clock fine enough for benchmarks.
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		mux.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)

	arguments, err := json.Marshal(p)
	require.NoError(tb, err)
	tab := browser.Open(tb, server.URL, func(m chromedp.ConsoleMessage) bool { return p.Expected != nil && p.Expected(m) })
	result := browser.Eval[struct {
		Code   int
		Output string
	}](tb, tab, `import("/wasm.js").then((m) => m.run(`+string(arguments)+`))`)
	if result.Code != 0 {
		tb.Fatalf("exit status %d in the browser:\n%s", result.Code, result.Output)
	}
	return result.Output
}
