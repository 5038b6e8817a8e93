package catalog

import (
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// ManifestOf describes clips that came from no manifest, so that one way of
// editing and writing serves every format. It lists no pages.
func ManifestOf(atlas *loader.Atlas) *atlasformat.Manifest {
	m := &atlasformat.Manifest{Category: atlas.Category, Format: atlasformat.Packed}
	for _, c := range atlas.Clips {
		l := atlasformat.Layer{
			ComponentID: c.ID, FrameCount: len(c.Frames), Frames: c.Frames, Width: c.Width, Height: c.Height, Pivot: c.Pivot,
			FPS: c.FPS, LoopMode: c.LoopMode, Direction: atlasformat.Forward, Alpha: c.Alpha, Blend: c.Blend, Filter: c.Filter, Anchors: c.Anchors,
			TexelSize: c.TexelSize, TexelOrigin: c.TexelOrigin, Peak: c.Peak,
		}
		start := time.Duration(0)
		for _, end := range c.Ends {
			l.Durations, start = append(l.Durations, float64(end-start)/float64(time.Millisecond)), end
		}
		m.Layers = append(m.Layers, l)
	}
	return m
}
