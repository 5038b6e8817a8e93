package check

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// abruptEnd finds a oneshot whose last frame is still a good part of its fullest, so that it vanishes at once.
func abruptEnd(c *clip) {
	const (
		leastShare    = 0.25 // of the fullest frame's light
		leastStrength = 64   // of a pixel that is plainly seen
	)
	// Pixel art does not fade, a few frames are a flash, and an opaque clip has a rule of its own.
	if c.LoopMode != atlasformat.OneShot || len(c.Frames) < 4 || c.pixelArt() || c.atlas.Sheet != nil || c.isBox() {
		return
	}
	end, fullest := len(c.Frames)-1, 0.0
	if !c.picture(end).has(func(_ image.Point, v pixel) bool { return strength(v) >= leastStrength }) {
		return
	}
	for i := range c.Frames {
		fullest = max(fullest, c.sketch(i).mass)
	}
	if share := c.sketch(end).mass / fullest; share >= leastShare {
		frames := c.framesToFade()
		at := c.inFrame(end).mendedBy(setting.FadeOut, frames)
		remedy := advice.Textf("%s %d", setting.FadeOut, frames)
		if c.layer != nil && c.layer.FrameCount < c.baked().Count { // the fade would lie on frames that do not play
			kept := c.keepOnly(0, c.layer.FrameCount)
			at.Mend[setting.Range], remedy = kept.String(), advice.Textf("%s %s %s", setting.Range, kept, remedy)
		}
		c.report(at, "the clip ends while it still has %.0f%% of its fullest frame's strength, so it vanishes at once; export it to its end, or fade it out, as %s %s does",
			100*share, setting.Baking, remedy)
	}
}
