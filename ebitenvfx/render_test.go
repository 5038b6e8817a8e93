package ebitenvfx_test

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

// workbench is the path of vfx-workbench.
type workbench string

func buildWorkbench(t *testing.T) workbench {
	tool := filepath.Join(t.TempDir(), "vfx-workbench.exe") // Windows needs the extension
	out, err := exec.Command("go", "build", "-C", "..", "-buildvcs=false", "-o", tool, "./cmd/vfx-workbench").CombinedOutput()
	require.NoError(t, err, "%s", out)
	return workbench(tool)
}

func (w workbench) run(t *testing.T, args ...string) {
	t.Helper()
	out, err := exec.Command(string(w), args...).CombinedOutput()
	require.NoError(t, err, "%q: %s", args, out)
}

// compare holds a clip, two fifths of the way through, to what render draws of its file.
func (w workbench) compare(t *testing.T, file string, clip *ebitenvfx.Clip, scale float64, crossFade bool) {
	t.Helper()
	model, output := clip.Model(), filepath.Join(t.TempDir(), "render.png")
	share := (math.Floor(0.4*float64(len(model.Frames))) + 0.4) / float64(len(model.Frames))
	op := &ebitenvfx.DrawOptions{Age: time.Duration(share * float64(model.Duration())), Param: share, CrossFade: crossFade}
	op.GeoM = placed(scale, scale, 0, scale*model.Pivot.X, scale*model.Pivot.Y)
	moment := fmt.Sprint("--time=", op.Age)
	if model.LoopMode == atlasformat.Parameterized {
		moment = fmt.Sprint("--param=", op.Param)
	}
	w.run(t, "render", file, "--clip", model.ID, moment, fmt.Sprint("--scale=", scale), fmt.Sprint("--crossfade=", crossFade),
		fmt.Sprintf("--background=#%02x%02x%02x", slate.R, slate.G, slate.B), "-o", output)

	rendered, err := os.Open(output)
	require.NoError(t, err)
	defer rendered.Close()
	decoded, err := png.Decode(rendered)
	require.NoError(t, err)
	want := image.NewRGBA(decoded.Bounds())
	draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
	got := shot(want.Rect.Max, slate, clip, op)
	requireAlike(t, want, got, 2, file, model.ID, scale, crossFade)
	require.NotEqual(t, shot(want.Rect.Max, slate, nil, nil).Pix, got.Pix, "%s shows nothing then", model.ID)
}

func open(t *testing.T, file string) *ebitenvfx.Atlas {
	loaded, err := loader.LoadFile(t.Context(), loader.FS(os.DirFS(filepath.Dir(file))), filepath.Base(file))
	require.NoError(t, err)
	return newAtlas(t, loaded)
}

func (w workbench) compareAll(t *testing.T, root string) {
	files, err := filepath.Glob(filepath.Join(root, "*"+atlasformat.Suffix))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		for _, clip := range open(t, file).Clips() {
			w.compare(t, file, clip, 1, false)
			w.compare(t, file, clip, 3, true)
		}
	}
}

func TestDrawsWhatRenderDraws(t *testing.T) {
	w := buildWorkbench(t)
	t.Run("samples", func(t *testing.T) { w.compareAll(t, "../data/vfx/atlas") })
	t.Run("real atlases", func(t *testing.T) { w.compareAll(t, corpus.Path(t, "atlases")) })
	t.Run("compacted and scaled", func(t *testing.T) {
		root := t.TempDir()
		w.run(t, "compact", "../data/vfx/atlas/impact"+atlasformat.Suffix, "--scale", "0.6", "-o", root)
		w.compareAll(t, root)
	})
	t.Run("motion vectors", func(t *testing.T) {
		backward := fixture.Sliding("backward")
		backward.Fields["direction"], backward.Fields["blend"] = "reverse", "additive"
		root, compacted := fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Sliding("forward"), backward)), t.TempDir()
		w.compareAll(t, root)
		w.run(t, "compact", root, "-o", compacted)
		w.compareAll(t, compacted)
	})
	t.Run("real art with baked vectors", func(t *testing.T) {
		root := t.TempDir()
		w.run(t, "bake", corpus.Path(t, "flipbooks", "star_explosion_6x5.png"), "--grid", "7x6", "--frames", "30", "--motion",
			"--category", "fx", "--id", "star", "-o", root)
		w.compareAll(t, root)
	})
	t.Run("other tools' sheets", func(t *testing.T) {
		for _, name := range []string{
			"aseprite/beetle/beetle.json", "texturepacker-hash/pixi-explosion/mc.json", "texturepacker-array/stagexl-walk/walk.json",
			"libgdx/robot-old/MultipleTrimmedPageAtlasMap.atlas", "starling/kenney-space-shooter/sheet.xml",
		} {
			file := corpus.Path(t, "sheets", name)
			clip := open(t, file).Clips()[0]
			w.compare(t, file, clip, 1, false)
			w.compare(t, file, clip, 3, true)
		}
	})
}
