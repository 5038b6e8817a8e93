package architecture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

const module = "github.com/vfxatlas/vfxatlas/"

// Patterns are import paths without the module's prefix. "a/..." is a and all below it.
const (
	public   = "atlasformat atlasformat/sheet sampler loader effect gpu pack pack/pngpack data/vfx/atlas"
	ours     = "atlasformat/... sampler/... loader/... effect/... gpu/... pack/... data/... internal/..."
	plain    = "golang.org/x/sync/... golang.org/x/sys/... golang.org/x/text/..."
	native   = "C github.com/go-gl/..."
	ebiten   = "github.com/hajimehoshi/ebiten/..."
	support  = "internal/testsupport/..."
	stage    = "cmd/vfx-workbench/internal/pipeline/"
	pipeline = stage + "..."
	studio   = "cmd/vfx-workbench/internal/studio/..."
)

// rules says what a package may import besides the standard library, tests
// aside. The first row that matches it counts.
var rules = []struct{ packages, may string }{
	{"atlasformat/sheet/...", "atlasformat/... internal/advice internal/jsondoc " + plain},
	{"atlasformat/...", "internal/jsondoc " + plain},
	{"sampler", "atlasformat"},
	{"loader/...", "atlasformat atlasformat/sheet loader/internal/... internal/bakestamp internal/advice internal/bytesize internal/filestamp internal/ktx2 internal/pngdec internal/texel " + plain},
	{"effect", "atlasformat loader internal/advice internal/effectfile internal/sprite " + plain},
	{"internal/effectfile", "atlasformat internal/jsondoc"},
	{"internal/shelf", "effect loader"},
	{"gpu/...", "atlasformat sampler loader effect internal/shelf internal/glapi internal/ktx2 internal/sprite internal/texel"},
	{"internal/sprite", "atlasformat sampler"},
	{"pack/pngpack/...", "pack pack/internal/... atlasformat atlasformat/sheet internal/advice internal/pngdec internal/pngenc " + plain},
	{"pack/...", "pack/internal/... internal/advice " + plain},
	{"ebitenvfx", "atlasformat sampler loader effect pack internal/shelf internal/sprite internal/texel " + ebiten},
	{"ebitenvfx/example", "ebitenvfx effect loader data/vfx/atlas " + ebiten},
	{"ebitenvfx/bench", "ebitenvfx atlasformat sampler loader effect internal/testsupport/benchart internal/testsupport/must golang.org/x/sys/... " + ebiten},
	{"data/...", ""},
	{"internal/advice internal/bakestamp internal/bytesize internal/filestamp internal/jsondoc internal/pngdec internal/texel internal/architecture internal/notices", plain},
	{"internal/ktx2", "atlasformat internal/texel github.com/klauspost/compress/zstd"},
	{"internal/pngenc", plain + " github.com/klauspost/compress/..."},
	{"internal/glapi/...", "internal/glapi/... internal/texel " + native},
	{support, support + " atlasformat effect loader data/vfx/atlas internal/ktx2 internal/glapi/... github.com/stretchr/testify/... github.com/chromedp/..."},
	{"examples/...", public + " examples/... " + native},
	{"bench/...", "..."},
	{"tools/...", "internal/notices"},
	{stage + "quality", stages("blocks frame parallel resample setting") + " atlasformat loader internal/advice internal/texel"},
	{stage + "motion", stages("parallel") + " atlasformat internal/texel golang.org/x/..."},
	{stages("frame resample"), stages("resample") + " atlasformat loader internal/texel"},
	{pipeline, "... " + except(studio, "gpu internal/glapi/... github.com/spf13/...", native, support, "examples/... bench/...")},
	{"cmd/vfx-workbench/internal/studio/host/...", "... " + except(support)},
	{studio + " cmd/vfx-workbench", "... " + except(native, support, "examples/... bench/...")},
}

// stages puts the pipeline's folder before each pattern.
func stages(patterns string) string {
	return stage + strings.ReplaceAll(patterns, " ", " "+stage)
}

// except turns patterns into those that refuse the same paths.
func except(patterns ...string) string {
	return "!" + strings.Join(strings.Fields(strings.Join(patterns, " ")), " !")
}

// matches reports whether path fits one of the patterns and none that starts with "!".
func matches(patterns, path string) (found bool) {
	for _, pattern := range strings.Fields(patterns) {
		pattern, refused := strings.CutPrefix(pattern, "!")
		prefix, tree := strings.CutSuffix(pattern, "...")
		if path == pattern || tree && strings.HasPrefix(path+"/", prefix) {
			if refused {
				return false
			}
			found = true
		}
	}
	return found
}

func check(pkg, imported string) error {
	for _, rule := range rules {
		if matches(rule.packages, pkg) {
			if !matches(rule.may, imported) {
				return fmt.Errorf("%s imports %s; it may import only: %s", pkg, imported, rule.may)
			}
			return nil
		}
	}
	return fmt.Errorf("%s has no rule; add a row for it", pkg)
}

type listed struct {
	ImportPath                string
	Imports, Deps             []string
	TestImports, XTestImports []string
}

// list returns the module's packages as they are for one platform.
func list(t *testing.T, root, platform string) (packages []listed) {
	cmd := exec.Command("go", "list", "-e", "-tags=peers", "-json=ImportPath,Imports,Deps,TestImports,XTestImports", "./...")
	cmd.Dir, cmd.Env, cmd.Stderr = root, append(os.Environ(), strings.Fields(platform)...), t.Output()
	out, err := cmd.Output()
	require.NoError(t, err)
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		require.NoError(t, decoder.Decode(&p))
		packages = append(packages, p)
	}
	require.NotEmpty(t, packages)
	return packages
}

// beyondStandard drops the standard library from imports, and shortens ours.
func beyondStandard(imports []string) (rest []string) {
	for _, path := range imports {
		if first, _, _ := strings.Cut(path, "/"); path == "C" || strings.Contains(first, ".") {
			rest = append(rest, strings.TrimPrefix(path, module))
		}
	}
	return rest
}

func TestImportsFollowTheRules(t *testing.T) {
	root, err := corpus.ModuleRoot()
	require.NoError(t, err)
	// The test cache cannot see what go list reads, but does see folders read here.
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, _ error) error {
		if name == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	}))
	for _, platform := range []string{
		"GOOS=linux GOARCH=amd64 CGO_ENABLED=1", "GOOS=linux GOARCH=arm64 CGO_ENABLED=0",
		"GOOS=darwin GOARCH=arm64 CGO_ENABLED=1", "GOOS=windows GOARCH=amd64 CGO_ENABLED=1", "GOOS=js GOARCH=wasm CGO_ENABLED=0",
	} {
		for _, p := range slices.Concat(list(t, root, platform), list(t, filepath.Join(root, "ebitenvfx"), platform)) {
			pkg := strings.TrimPrefix(p.ImportPath, module)
			unwanted := "ebitenvfx/... " + ebiten
			if matches("ebitenvfx/...", pkg) {
				unwanted = "gpu/... internal/glapi/... github.com/go-gl/..."
			}
			for _, reached := range beyondStandard(p.Deps) {
				assert.False(t, matches(unwanted, reached), "%s depends on %s", pkg, reached)
			}
			for _, imported := range beyondStandard(p.Imports) {
				assert.NoError(t, check(pkg, imported), platform)
			}
			for _, imported := range beyondStandard(slices.Concat(p.TestImports, p.XTestImports)) {
				assert.False(t, matches(ours, pkg) && matches("cmd/...", imported), "a test of %s imports %s; the library never imports the tool", pkg, imported)
			}
		}
	}
}

// A test that imported Ebitengine would bring it into every user's module graph too.
func TestMainModuleDoesNotRequireEbitengine(t *testing.T) {
	file, err := os.ReadFile("../../go.mod")
	require.NoError(t, err)
	assert.NotContains(t, string(file), "ebiten")
}

func TestRulesRefuseWhatTheyShould(t *testing.T) {
	for _, c := range [][2]string{
		{"gpu", "cmd/vfx-workbench/internal/pipeline/store"},
		{"gpu", "github.com/go-gl/gl/v4.1-core/gl"},
		{"loader", "internal/glapi"},
		{"loader", "github.com/spf13/cobra"},
		{"atlasformat", "atlasformat/sheet"},
		{"pack", "internal/pngdec"},
		{"pack/pngpack", "loader"},
		{"internal/pngdec", "C"},
		{"internal/texel", "atlasformat"},
		{"examples/game", "internal/glapi"},
		{"cmd/vfx-workbench/internal/studio/panel", "github.com/go-gl/glfw/v3.3/glfw"},
		{"cmd/vfx-workbench", "internal/testsupport/fixture"},
		{"cmd/vfx-workbench/internal/pipeline/bake", "cmd/vfx-workbench/internal/studio/timeline"},
		{"cmd/vfx-workbench/internal/pipeline/check", "gpu"},
		{"cmd/vfx-workbench/internal/pipeline/compact", "github.com/spf13/cobra"},
		{"cmd/vfx-workbench/internal/wingless", "loader"},
		{stage + "quality", stage + "catalog"},
		{stage + "motion", stage + "art"},
		{"ebitenvfx", "gpu"},
		{"ebitenvfx", "github.com/go-gl/gl/v4.1-core/gl"},
		{"packer", "pack"},
	} {
		assert.Error(t, check(c[0], c[1]), c)
	}
}

// An error that fmt has wrapped is only text to a front end, which then cannot name its own flags or controls in it.
func TestRemediesAreWrappedWithAdvice(t *testing.T) {
	wrapsWithFmt := regexp.MustCompile(`fmt\.Errorf\(\s*"(?:[^"\\]|\\.)*%(\[\d\])?w`)
	for _, root := range []string{"cmd", "loader", "pack", "atlasformat/sheet"} {
		require.NoError(t, filepath.WalkDir("../../"+root, func(file string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") && !strings.Contains(file, "httpget") {
				source, _ := os.ReadFile(file)
				assert.Empty(t, string(wrapsWithFmt.Find(source)), "%s: wrap with advice.Errorf", file)
			}
			return err
		}))
	}
}
