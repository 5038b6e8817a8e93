package loader

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

func TestEveryRealSheetLoads(t *testing.T) {
	root := os.DirFS(corpus.Path(t, "sheets"))
	files, err := fs.Glob(root, "*/*/*")
	require.NoError(t, err)
	loaded := 0
	for _, name := range files {
		if ext := path.Ext(name); ext != ".json" && ext != ".xml" && ext != ".atlas" {
			continue
		}
		atlas := loadSheet(t, root, name, Partial())
		images, _ := fs.Glob(root, path.Dir(name)+"/*.png")
		assert.Equal(t, len(images) > 0, len(atlas.Failed) == 0, "%s: %v", name, atlas.Failed)
		if len(atlas.Failed) == 0 {
			assert.GreaterOrEqual(t, len(atlas.Clips), len(atlas.Sheet.Sprites), name)
			loaded++
		}
	}
	assert.GreaterOrEqual(t, loaded, 21)
}

func TestRealSheetsGiveTheirLooseSprites(t *testing.T) {
	root := os.DirFS(corpus.Path(t))
	const robot = "sprites/characters/robot-hd/character_"
	for _, c := range []struct {
		file, loose      string
		count, tolerance int
	}{
		{"texturepacker-hash/twemoji/emoji.json", "", 24, 0},
		{"texturepacker-array/stagexl-walk/walk.json", "", 31, 0},
		{"libgdx/kenney-pixel-old/skin.atlas", "", 30, 0},
		{"libgdx/robot-new/MultiplePageAtlasMap.atlas", robot, 12, 1},
		{"libgdx/robot-new/SingleTrimmedPageAtlasMap.atlas", robot, 12, 1},
		{"libgdx/robot-old/MultipleTrimmedPageAtlasMap.atlas", robot, 12, 1},
		{"libgdx/robot-old/SingleTrimmedPageAtlasMap.atlas", robot, 12, 1},
	} {
		atlas := loadSheet(t, root, "sheets/"+c.file)
		require.Len(t, atlas.Sheet.Sprites, c.count)
		for i, sprite := range atlas.Sheet.Sprites {
			name := "sheets/" + path.Dir(c.file) + "/src/" + strings.TrimSuffix(sprite.Name, ".png")
			if c.loose != "" {
				name = c.loose + strings.Replace(sprite.Name, "walk_", "walk", 1)
			}
			want, got := looseSprite(t, root, name), unpacked(atlas, atlas.Sheet.Still(i))
			require.Equal(t, want.Bounds().Size(), got.Bounds().Size(), name)
			assert.LessOrEqual(t, difference(want, got), c.tolerance, name)
		}
	}
}

// looseSprite reads name.png, or a nine-patch without its border.
func looseSprite(t *testing.T, root fs.FS, name string) image.Image {
	f, err := root.Open(name + ".png")
	border := 0
	if errors.Is(err, fs.ErrNotExist) {
		f, err = root.Open(name + ".9.png")
		border = 1
	}
	require.NoError(t, err)
	defer f.Close()
	m, err := png.Decode(f)
	require.NoError(t, err)
	return m.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(m.Bounds().Inset(border))
}

func unpacked(atlas *Atlas, clip atlasformat.Clip) *image.NRGBA {
	m, f := image.NewNRGBA(image.Rect(0, 0, clip.Width, clip.Height)), clip.Frames[0]
	l := atlas.Layers[f.Layer]
	for y := range f.H {
		for x := range f.W {
			to := map[atlasformat.Rotation]image.Point{
				atlasformat.Upright: {x, y}, atlasformat.Clockwise: {y, f.W - 1 - x}, atlasformat.CounterClockwise: {f.H - 1 - y, x},
			}[f.Rotation].Add(f.Placed().Min)
			copy(m.Pix[m.PixOffset(to.X, to.Y):][:4], l.Pixels[4*((f.Y+y)*l.GridCols+f.X+x):])
		}
	}
	return m
}

// difference returns the most by which a premultiplied channel differs.
func difference(want image.Image, got *image.NRGBA) (most int) {
	channels := func(c color.Color) [4]int {
		n := color.NRGBAModel.Convert(c).(color.NRGBA)
		times := func(v uint8) int { return (int(v)*int(n.A) + 127) / 255 }
		return [4]int{times(n.R), times(n.G), times(n.B), int(n.A)}
	}
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			a, b := channels(want.At(want.Bounds().Min.X+x, want.Bounds().Min.Y+y)), channels(got.At(x, y))
			for i := range a {
				most = max(most, a[i]-b[i], b[i]-a[i])
			}
		}
	}
	return most
}
