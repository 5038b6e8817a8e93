package check

import (
	"fmt"
	"image"
	"math"
	"path"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// The amounts that a finding gives for a frame step. Steps count the frames and pixels of
// the source, which an earlier bake may have cut, dropped or resized.

// mendedBy returns the finding with the edit that gives one option a value.
func (f Finding) mendedBy(name setting.Name, value any) Finding {
	f.Mend = setting.Edits{name: fmt.Sprint(value)}
	return f
}

// shownFrames returns the run of frames, in playing order, from the first that is not blank
// to the last. One blank frame at the start stays, since an effect may grow from nothing.
func (c *clip) shownFrames() (first, end int) {
	for end = len(c.Frames); end > 0 && c.picture(end-1).blank(); {
		end--
	}
	for first+1 < end && c.picture(first).blank() && c.picture(first+1).blank() {
		first++
	}
	return first, end
}

// keepOnly returns the range of the source that gives a run of frames, in playing order.
func (c *clip) keepOnly(first, end int) reel.Range {
	if l := c.layer; l != nil && l.Direction == atlasformat.Reverse {
		first, end = l.FrameCount-end, l.FrameCount-first
	} else if l != nil && end > l.FrameCount { // a pingpong, on its way back
		end = l.FrameCount
		for end > first+1 && c.picture(end-1).blank() {
			end--
		}
	}
	baked := c.baked()
	inSource := func(frame int) int { return baked.Range.First + int(math.Round(float64(frame)*max(baked.Stride, 1))) }
	return reel.Range{First: inSource(first), End: inSource(end-1) + 1 + baked.MakeLoop}
}

// overlapForSeam is a quarter of the source, or more than an overlap that was too short.
func (c *clip) overlapForSeam() int {
	baked := c.baked()
	source := int(float64(len(c.Frames))*max(baked.Stride, 1)) + baked.MakeLoop
	return min(max(source/4, 2*baked.MakeLoop), source/2)
}

// framesToFade is a quarter of the clip, or more than a fade that was too short. It is
// at least four if the clip has them, which leaves a fifth of the last frame.
func (c *clip) framesToFade() int {
	stored := len(c.Frames)
	if c.layer != nil {
		stored = c.layer.FrameCount // a pingpong plays more
	}
	return min(max(stored/4, 4, 2*c.baked().FadeOut), stored)
}

// widthToFade is an eighth of the source's shorter side, or more than a fade that was too narrow.
func (c *clip) widthToFade() int {
	baked := c.baked()
	size := c.sourceFrameSize(baked)
	side := min(size.X, size.Y)
	return max(min(max(side/8, 2*baked.FadeEdges), side/2), 1)
}

// sourceFrameSize reads the art only if the bake resized it. Without the art it gives the baked size.
func (c *clip) sourceFrameSize(baked provenance.Record) image.Point {
	if g := baked.Cut(); baked.Sheet && g.Cols > 0 {
		return g.CellSize(texel.Image{Width: baked.Size[0], Height: baked.Size[1]})
	}
	if baked.Tile > 0 && c.entry.Dir != "" {
		sources, _ := baked.Sources(filepath.Join(c.entry.Dir, path.Dir(c.atlas.File)))
		if files, layer, err := baked.Files(sources); err == nil {
			if first, err := art.Open(c.ctx, files[:1], layer); err == nil {
				defer first.Close()
				return first.Sizes[0]
			}
		}
	}
	if box := baked.Canvas; box[2] > 0 && box[3] > 0 {
		return image.Pt(int(box[2]), int(box[3]))
	}
	return image.Pt(c.drawn.Width, c.drawn.Height)
}
