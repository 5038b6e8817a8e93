package grid

import (
	"encoding/json"
	"image"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// discs returns a sheet of discs that grow to reach, as a share of the cell.
func discs(width, height int, g Grid, used int, reach float64) texel.Image {
	m := texel.NewImage(width, height)
	for i := range used {
		r := g.Cell(m, i)
		radius := reach * (0.6 + 0.4*float64(i+1)/float64(used)) * float64(min(r.Dx(), r.Dy()))
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if math.Hypot(float64(2*x+1-r.Min.X-r.Max.X), float64(2*y+1-r.Min.Y-r.Max.Y)) < radius {
					copy(m.Row(y, x, x+1), []byte{255, 128, 0, 255})
				}
			}
		}
	}
	return m
}

// findPlain goes by the pixels alone.
func findPlain(m texel.Image) (Grid, bool) {
	found := Find(m, "", Known{})
	return found.Grid, found.Sure
}

func TestFindsGrids(t *testing.T) {
	for _, c := range []struct {
		width, height int
		grid          Grid
		used          int
	}{
		{64, 64, Grid{Cols: 1, Rows: 1}, 1}, {128, 64, Grid{Cols: 2, Rows: 1}, 2}, {32, 192, Grid{Cols: 1, Rows: 6}, 6}, {256, 256, Grid{Cols: 4, Rows: 4}, 13},
		{256, 256, Grid{Cols: 5, Rows: 5}, 25}, {300, 160, Grid{Cols: 6, Rows: 4}, 24}, {240, 200, Grid{Cols: 6, Rows: 5}, 8},
	} {
		m := discs(c.width, c.height, c.grid, c.used, 0.8)
		for _, blend := range []atlasformat.Blend{atlasformat.BlendAlpha, atlasformat.BlendAdditive} {
			got, sure := findPlain(m)
			assert.True(t, sure, c)
			require.Equal(t, c.grid, got)
			assert.Equal(t, c.used, got.Used(m, atlasformat.Straight, blend))
			for i := 3; i < len(m.Pix); i += 4 {
				m.Pix[i] = 255 // the same on black
			}
		}
	}
}

func TestIsUnsureWithoutGutters(t *testing.T) {
	for name, m := range map[string]texel.Image{
		"noise":          {Pix: fixture.Noise(64, 64, 1).Pix, Width: 64, Height: 64},
		"touching":       discs(256, 256, Grid{Cols: 4, Rows: 4}, 16, 1.2),
		"touching sides": discs(128, 192, Grid{Cols: 4, Rows: 4}, 16, 1.15),
	} {
		_, sure := findPlain(m)
		assert.False(t, sure, name)
	}
}

// Small art on a half-empty sheet leaves gutters for many wrong grids.
func TestIsRightOrUnsureAboutSparseSheets(t *testing.T) {
	corpus.Long(t)
	found, tried := 0, 0
	for cols := 2; cols <= 8; cols++ {
		for rows := 1; rows <= 6; rows++ {
			for _, used := range []int{cols, cols * (rows + 1) / 2, cols * rows} {
				for _, reach := range []float64{0.3, 0.6, 0.9} {
					want := Grid{Cols: cols, Rows: rows}
					got, sure := findPlain(discs(40*cols, 40*rows, want, used, reach))
					if tried++; sure {
						found++
						assert.Equal(t, want, got, "%d used, reach %v", used, reach)
					}
				}
			}
		}
	}
	assert.Greater(t, found, tried*9/10)
}

func TestFindsTheRealGrids(t *testing.T) {
	dir := corpus.Path(t, "flipbooks")
	data, err := os.ReadFile(filepath.Join(dir, "grids.json"))
	require.NoError(t, err)
	var labels struct {
		Sheets []struct {
			File string
			Grid
		}
	}
	require.NoError(t, json.Unmarshal(data, &labels))
	found := 0
	for _, sheet := range labels.Sheets {
		m, err := readStill(t, filepath.Join(dir, sheet.File))
		require.NoError(t, err)
		if got, sure := findPlain(m); sure {
			found++
			assert.Equal(t, sheet.Grid, got, sheet.File)
		} else {
			t.Log("in doubt:", sheet.File, got.Settings())
		}
	}
	t.Logf("found %d of %d", found, len(labels.Sheets))
	assert.Len(t, labels.Sheets, found)
}

func TestLeavesRealSpritesWhole(t *testing.T) {
	var all, split, unsure int
	require.NoError(t, filepath.WalkDir(corpus.Path(t, "sprites"), func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !imagefile.IsImage(file) {
			return err
		}
		m, err := readStill(t, file)
		require.NoError(t, err)
		all++
		if got, sure := findPlain(m); !sure {
			unsure++
		} else if got != (Grid{Cols: 1, Rows: 1}) {
			split++
			t.Log(file, got.Settings())
		}
		return nil
	}))
	t.Logf("of %d sprites, %d are taken for grids and %d are in doubt", all, split, unsure)
	assert.LessOrEqual(t, split, 2)
}

func TestCellsOfAFractionalGridCoverTheSheet(t *testing.T) {
	m, g := texel.Image{Width: 1024, Height: 10}, Grid{Cols: 5, Rows: 1}
	for i, want := range [][2]int{{0, 205}, {205, 410}, {410, 614}, {614, 819}, {819, 1024}} {
		assert.Equal(t, image.Rect(want[0], 0, want[1], 10), g.Cell(m, i))
	}
}

func TestFindsSpacingAndMargins(t *testing.T) {
	still := func(float64) [][3]float64 { return [][3]float64{{0.5, 0.5, 0.3}} }
	for _, want := range []Grid{
		{Cols: 8, Rows: 1, Spacing: Gap{4, 4}}, {Cols: 1, Rows: 6, Spacing: Gap{1, 1}}, {Cols: 4, Rows: 3, Margin: Gap{3, 3}},
		{Cols: 5, Rows: 2, Spacing: Gap{2, 2}, Margin: Gap{2, 2}}, {Cols: 4, Rows: 4, Spacing: Gap{4, 4}},
	} {
		m := laidOut(drawn(want.Cols*want.Rows, 32, 32, still), want)
		assert.Equal(t, Finding{Grid: want, Sure: true}, Find(m, "", Known{}))
		assert.Equal(t, Finding{Grid: want, Sure: true}, FindGaps(m, Grid{Cols: want.Cols, Rows: want.Rows}))
	}

	odd := Grid{Cols: 4, Rows: 3, Spacing: Gap{8, 2}}
	m := laidOut(drawn(12, 32, 32, still), odd)
	assert.Equal(t, Finding{Grid: odd}, Find(m, "", Known{}), "unequal gaps are only a guess")
	assert.Equal(t, Finding{Grid: odd, Sure: true}, Find(m, "", Known{Grid: odd, HasSpacing: true}))
}

func TestNameIsAHintOnlyWhereThePixelsAllowIt(t *testing.T) {
	want := Grid{Cols: 4, Rows: 3}
	touching := discs(256, 192, want, 12, 1.2)
	assert.Equal(t, Finding{Grid: want}, Find(touching, "fire.png", Known{}), "the best guess")
	for _, name := range []string{"art/fire_4x3.png", "fire 64X64.png"} {
		assert.Equal(t, Finding{Grid: want, Sure: true, Named: true}, Find(touching, name, Known{}), name)
	}
	for _, name := range []string{"fire_3x4.png", "fire_2x3.png", "fire_8x6.png", "fire_256x192.png", "4x3/fire.png", "a0x0.png"} {
		assert.Equal(t, Finding{Grid: want}, Find(touching, name, Known{}), name)
	}
	assert.Equal(t, Finding{Grid: want, Sure: true}, Find(discs(256, 192, want, 12, 0.8), "fire_2x3.png", Known{}))
}

func TestFinderTakesAnyImage(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		side := func() int { return []int{1, 2, 7, 8, 16, 32, 64, 1 + random.IntN(90)}[random.IntN(8)] }
		m := texel.NewImage(side(), side())
		for range random.IntN(12) {
			m.Pix[4*random.IntN(m.Width*m.Height)+3] = 255
		}
		var known Known
		if gap := (Gap{random.IntN(40), random.IntN(3)}); random.IntN(2) == 0 {
			known = []Known{{HasSpacing: true}, {HasMargin: true}, {HasSpacing: true, HasMargin: true}}[random.IntN(3)]
			known.Spacing, known.Margin = gap, gap
		}
		_, err := Find(m, "a_2x2.png", known).Grid.Fit(m, atlasformat.Straight, "a")
		require.NoError(t, err)
	}
}

func readStill(t *testing.T, file string) (texel.Image, error) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return imagefile.Decode(t.Context(), file, data)
}

func TestCellsOfAFractionOfAPixelAreNotRoundedDown(t *testing.T) {
	for _, cols := range []int{10, 20} {
		m := texel.NewImage(1024, 512)
		for i := range m.Width * m.Height {
			pitch := 1024 / float64(cols)
			x, y := math.Mod(float64(i%m.Width)+0.5, pitch)-pitch/2, float64(i/m.Width%128)-63.5
			m.Pix[4*i+3] = byte(255 * max(1-math.Hypot(x/14, y/36), 0))
		}
		assert.Equal(t, Grid{Cols: cols, Rows: 4}, Find(m, "sheet.png", Known{HasOrder: true}).Grid)
	}
}
