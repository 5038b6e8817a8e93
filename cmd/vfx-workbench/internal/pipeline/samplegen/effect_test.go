package main

import (
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// roundingSlack is one level of 255, as CPUs that fuse multiply and add round differently.
const roundingSlack = 1.0

func TestEmbeddedFramesAreCurrent(t *testing.T) {
	corpus.Long(t)
	forEachEmbedded(t, func(t *testing.T, e effect, cells []*image.NRGBA) {
		for _, i := range []int{0, e.frames / 2, e.frames - 1} {
			worst, _ := difference(e.frame(float64(i)), cells[i])
			assert.LessOrEqual(t, worst, roundingSlack, "frame %d is stale: run go generate ./data/...", i)
		}
	})
}

func TestFramesAreVisibleAndDistinct(t *testing.T) {
	forEachEmbedded(t, func(t *testing.T, e effect, cells []*image.NRGBA) {
		const visible = 8.0
		blank := image.NewNRGBA(image.Rect(0, 0, e.tile, e.tile))
		for i, cell := range cells {
			strongest, _ := difference(cell, blank)
			if i >= e.frames {
				assert.Zero(t, strongest, "spare cell %d has art", i)
				continue
			}
			assert.Greater(t, strongest, visible, "frame %d is blank", i)
			change, _ := difference(cell, cells[(i+1)%e.frames])
			assert.True(t, change > visible || e.frames == 1, "frame %d is repeated", i)
		}
	})
}

func TestBordersAndEmptyPixelsAreClear(t *testing.T) {
	forEachEmbedded(t, func(t *testing.T, _ effect, cells []*image.NRGBA) {
		for i, cell := range cells {
			interior := cell.Rect.Inset(clearBorder)
			for y := cell.Rect.Min.Y; y < cell.Rect.Max.Y; y++ {
				for x := cell.Rect.Min.X; x < cell.Rect.Max.X; x++ {
					p := cell.NRGBAAt(x, y)
					if (p.A == 0 || !image.Pt(x, y).In(interior)) && p.R|p.G|p.B|p.A != 0 {
						require.Failf(t, "stray pixel", "frame %d has %v at %d,%d of the sheet", i, p, x, y)
					}
				}
			}
		}
	})
}

func TestLoopsAreSeamless(t *testing.T) {
	corpus.Long(t)
	forEachEmbedded(t, func(t *testing.T, e effect, cells []*image.NRGBA) {
		if e.mode != loop || e.frames == 1 {
			return
		}
		worst, _ := difference(e.frame(float64(e.frames)), cells[0])
		assert.LessOrEqual(t, worst, roundingSlack, "the frame after the last is not the first")

		var largestStep float64
		for i := 1; i < e.frames; i++ {
			_, step := difference(cells[i-1], cells[i])
			largestStep = max(largestStep, step)
		}
		_, seam := difference(cells[e.frames-1], cells[0])
		assert.Less(t, seam, 1.1*largestStep, "the seam jumps more than any other step")
	})
}

func TestCatalogShowsTheFormatsVariety(t *testing.T) {
	modes, blends, grids := map[atlasformat.LoopMode]bool{}, map[atlasformat.Blend]bool{}, map[image.Point]bool{}
	outgrowsLayerZero := false
	for _, category := range catalog {
		first := category.effects[0]
		for _, e := range category.effects {
			modes[e.mode], blends[e.blend], grids[image.Pt(e.cols, e.rows)] = true, true, true
			outgrowsLayerZero = outgrowsLayerZero || e.cols*e.tile > first.cols*first.tile
			assert.Less(t, max(math.Abs(e.pivot.x), math.Abs(e.pivot.y)), 1.0, "%s: pivot outside the tile", e.id)
		}
	}
	assert.Equal(t, map[atlasformat.LoopMode]bool{oneshot: true, loop: true, parameterized: true}, modes)
	assert.Equal(t, map[atlasformat.Blend]bool{alphaBlend: true, additive: true}, blends)
	assert.Greater(t, len(grids), 2)
	assert.True(t, outgrowsLayerZero)
}

// forEachEmbedded runs test on every effect, with all the cells of its embedded sheet.
func forEachEmbedded(t *testing.T, test func(t *testing.T, e effect, cells []*image.NRGBA)) {
	for _, category := range catalog {
		for _, e := range category.effects {
			t.Run(e.id, func(t *testing.T) {
				t.Parallel()
				file, err := atlas.FS.Open(category.name + "/" + e.id + ".png")
				require.NoError(t, err)
				defer file.Close()
				sheet, err := png.Decode(file)
				require.NoError(t, err)
				require.Equal(t, image.Pt(e.cols, e.rows).Mul(e.tile), sheet.Bounds().Size())

				cells := make([]*image.NRGBA, e.cols*e.rows)
				for i := range cells {
					corner := image.Pt(i%e.cols, i/e.cols).Mul(e.tile)
					cell := image.Rect(0, 0, e.tile, e.tile).Add(corner)
					cells[i] = sheet.(*image.NRGBA).SubImage(cell).(*image.NRGBA)
				}
				test(t, e, cells)
			})
		}
	}
}

// difference compares two tiles as they show on screen, premultiplied, in levels of 255.
func difference(a, b *image.NRGBA) (worst, total float64) {
	shown := func(img *image.NRGBA, x, y int) [4]float64 {
		p := img.NRGBAAt(img.Rect.Min.X+x, img.Rect.Min.Y+y)
		alpha := float64(p.A) / 255
		return [4]float64{float64(p.R) * alpha, float64(p.G) * alpha, float64(p.B) * alpha, float64(p.A)}
	}
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			p, q := shown(a, x, y), shown(b, x, y)
			for channel := range p {
				gap := math.Abs(p[channel] - q[channel])
				worst, total = max(worst, gap), total+gap
			}
		}
	}
	return worst, total
}
