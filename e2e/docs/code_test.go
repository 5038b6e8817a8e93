//go:build cgo

package docs

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	// Imported so that the test cache notices a change to any of them.
	_ "github.com/vfxatlas/vfxatlas/gpu"
	_ "github.com/vfxatlas/vfxatlas/pack/pngpack"
)

const ours = "github.com/vfxatlas/vfxatlas/"

var imports = strings.Fields("context errors fmt image image/jpeg io io/fs log os slices time " +
	ours + "atlasformat " + ours + "atlasformat/sheet " + ours + "effect " + ours + "gpu " + ours + "loader " + ours + "pack " + ours + "pack/pngpack " + ours + "sampler")

// tutorial is the page whose commands and program TestTutorial runs as a whole.
const tutorial = "../../docs/tutorial.md"

// given is what the snippets take from the program around them.
const given = `
var (
	ctx            context.Context
	assets         fs.FS
	src, source    loader.Source
	batch          loader.Batch
	atlas          *loader.Atlas
	options        gpu.Options
	renderer       *gpu.Renderer
	texture        *gpu.Texture
	effects        []gpu.Sprite
	flash, smoke   gpu.Sprite
	spark          gpu.Sprite
	lightning      gpu.Sprite
	velocity       gpu.Vec3
	muzzle, target gpu.Vec3
	depthCopy      uint32
	lifetime, step time.Duration
	viewProjection [16]float32
	age            time.Duration
	hero, coin     *image.NRGBA
	sprites        []pack.Sprite
	data           []byte
)
`

// givenForEffects is what that page has in place of some of those.
const givenForEffects = `
var (
	effects *gpu.Effects
	set     *effect.Set
	player  *effect.Player
	rocket  *effect.Effect
	pose    effect.Pose
	updates <-chan effect.Update
)
`

// givenInEbitengine is the same for that page, whose package is in another module.
const givenInEbitengine = `
var (
	ctx         context.Context
	assets      fs.FS
	age         time.Duration
	screen      *ebiten.Image
	atlas       *ebitenvfx.Atlas
	boom, smoke *ebitenvfx.Clip
	op          *ebitenvfx.DrawOptions
	batch       ebitenvfx.Batch
	particles   []struct{ X, Y float64; Age, Lifetime time.Duration }
)
`

var ebitengineImports = []string{"context", "io/fs", "log", "os", "time", ours + "effect", ours + "loader", ours + "ebitenvfx", "github.com/hajimehoshi/ebiten/v2"}

type loaded map[string]*types.Package

func (l loaded) Import(path string) (*types.Package, error) { return l[path], nil }

// platform returns what can be imported there, and the source that starts each
// page's package.
func platform(t *testing.T, dir string, paths []string, declarations string, env ...string) (loaded, string) {
	_, err := os.ReadDir(dir) // so that the test cache notices a change
	require.NoError(t, err)
	list, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir, Env: append(os.Environ(), env...)}, paths...)
	require.NoError(t, err)
	known, source := loaded{}, "package page\n"
	for _, p := range list {
		require.Empty(t, p.Errors)
		known[p.PkgPath], source = p.Types, source+fmt.Sprintf("import %q\n", p.PkgPath)
	}
	return known, source + declarations
}

func TestCodeCompiles(t *testing.T) {
	desktop, desktopStart := platform(t, ".", append(imports, "github.com/go-gl/gl/v4.1-core/gl"), given)
	web, webStart := platform(t, ".", append(imports, "syscall/js"), given+"var canvas js.Value\n", "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	ebitengine, ebitengineStart := platform(t, "../../ebitenvfx", ebitengineImports, givenInEbitengine)
	snippets := 0
	for file, text := range pages(t) {
		if file == tutorial {
			continue
		}
		known, source := desktop, desktopStart
		if strings.HasSuffix(file, "web.md") {
			known, source = web, webStart
		} else if strings.HasSuffix(file, "/effects.md") {
			source = strings.Replace(source, "effects        []gpu.Sprite", "", 1) + givenForEffects
		}
		var forEbitengine, others []string
		for _, code := range blocks(text, "go") {
			if strings.HasSuffix(file, "ebitengine.md") || strings.Contains(code, "ebitenvfx.") {
				forEbitengine = append(forEbitengine, code)
			} else {
				others = append(others, code)
			}
			snippets++
		}
		compile(t, file, known, source, others)
		compile(t, file, ebitengine, ebitengineStart, forEbitengine)
	}
	assert.Greater(t, snippets, 10)
}

// compile checks the types of a page's snippets, after the source that they start from.
func compile(t *testing.T, page string, known loaded, source string, snippets []string) {
	for _, code := range snippets {
		if strings.HasPrefix(code, "type ") || strings.HasPrefix(code, "func ") {
			source += code
		} else {
			source += "func _() (err error) {\n{\n" + code + "}\nreturn err\n}\n"
		}
	}
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, page, source, 0)
	require.NoError(t, err)
	config := types.Config{Importer: known, Error: func(err error) {
		fault, _ := errors.AsType[types.Error](err)
		assert.Contains(t, fault.Msg, "not used", "%s: %s", page, strings.Split(source, "\n")[files.Position(fault.Pos).Line-1])
	}}
	_, _ = config.Check("page", files, []*ast.File{parsed}, nil) // its errors went to Error
}
