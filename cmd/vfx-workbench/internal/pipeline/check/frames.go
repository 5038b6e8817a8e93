package check

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

func blankFrames(c *clip) {
	// An effect grows from nothing, so its first frame may be blank. A
	// direction can bring that frame to the end.
	last := len(c.Frames) - 1
	endsOnFirst := c.layer != nil && (c.layer.Direction == atlasformat.Reverse ||
		c.layer.Direction == atlasformat.PingPong && c.LoopMode != atlasformat.Loop)
	var odd []int
	shown := false
	for i := range c.Frames {
		switch {
		case !c.picture(i).blank():
			shown = true
		case i > 0 && (i < last || !endsOnFirst):
			odd = append(odd, i)
		}
	}
	switch first, end := c.shownFrames(); {
	case !shown && !c.looseSprite():
		c.report(c.inFrame(0), "every frame is blank with %s blending; export the art again, with its colour and alpha", c.Blend)
	case len(odd) > 0 && shown && (odd[0] < first || odd[len(odd)-1] >= end):
		kept := c.keepOnly(first, end)
		remedy := advice.Textf("cut off the blank end, as %s %s %s does", setting.Baking, setting.Range, kept)
		if kept == (reel.Range{End: end}) {
			remedy = advice.Textf("end the clip after %s, as %s %s %d or %s %s does",
				wording.Count(end, "frame"), setting.Baking, setting.Frames, end, setting.Range, kept)
		}
		c.report(c.inFrame(odd[0]).mendedBy(setting.Range, kept), "nothing shows in %s; %s", numbered("frame", odd), remedy)
	case len(odd) > 0:
		c.report(c.inFrame(odd[0]), "nothing shows in %s; look for a failed export, or remove what is not needed", numbered("frame", odd))
	}
}

func repeatedFrames(c *clip) {
	if c.LoopMode == atlasformat.Parameterized {
		return // a repeat is its only way to give a picture a wider range
	}
	if c.pixelArt() {
		return
	}
	repeats := func(i, j int) bool { return c.picture(i).looksLike(c.picture(j)) && !c.picture(i).blank() }
	var repeated []int
	for i := 1; i < len(c.Frames); i++ {
		if repeats(i, i-1) {
			repeated = append(repeated, i)
		}
	}
	if len(repeated) > 0 {
		c.report(c.inFrame(repeated[0]), "the picture does not change in %s; remove the repeats, and hold a frame with %s",
			numbered("frame", repeated), setting.Durations)
	}
	if last := len(c.Frames) - 1; c.LoopMode == atlasformat.Loop && len(repeated) < last && repeats(last, 0) {
		kept := c.keepOnly(0, last)
		at := c.inFrame(last).mendedBy(setting.Range, kept)
		c.report(at, "the last frame is the same as the first, so the loop stalls at its seam; remove it, as %s %s %s does",
			setting.Baking, setting.Range, kept)
	}
}

func unplayedArt(c *clip) {
	if !c.gridded() {
		return
	}
	// Opaque art has black for its empty cells, and lossy art has faint noise.
	isArt := func(_ image.Point, v pixel) bool { return brightness(v) > noise || v.A > noise && v.A < 255 }
	l := c.layer
	cell := func(i int) *picture {
		return c.pictureOf(atlasformat.Frame{Layer: l.LayerIndex, X: i % l.GridCols * l.TileSize, Y: i / l.GridCols * l.TileSize, W: l.TileSize, H: l.TileSize})
	}
	var cells []int
	for i := l.FrameCount; i < l.GridCols*l.GridRows && c.ctx.Err() == nil; i++ {
		p := cell(i)
		corner := p.show(p.At(image.Point{}))
		if p.has(isArt) || p.has(func(_ image.Point, v pixel) bool { return v.A == 255 && corner.A < 255 }) {
			cells = append(cells, i)
		}
	}
	if len(cells) > 0 {
		at := c.inImage()
		at.Frame = &cells[0]
		c.report(at, "frameCount is %d, so the art in %s never plays; set it to %d, or clear that art", l.FrameCount, numbered("cell", cells), cells[len(cells)-1]+1)
	}
}

// noise is the strongest pixel that is still taken for background.
const noise = 8
