package assets

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Info is what the info command reports. Its JSON is a promise to scripts.
type Info struct {
	Atlases []AtlasInfo `json:"atlases"`
}

// AtlasInfo describes one texture array.
type AtlasInfo struct {
	Category     string     `json:"category"`
	Width        int        `json:"width"`
	Height       int        `json:"height"`
	Layers       int        `json:"layers"`
	TextureBytes int64      `json:"textureBytes"`
	Scale        float64    `json:"scale,omitempty"` // as a sheet states it; never applied
	Clips        []ClipInfo `json:"clips"`
}

// ClipInfo describes one clip.
type ClipInfo struct {
	ID       string               `json:"id"`
	Frames   int                  `json:"frames"`
	FPS      float64              `json:"fps"`
	LoopMode atlasformat.LoopMode `json:"loopMode"`

	clip *atlasformat.Clip
}

// Describe summarises atlases.
func Describe(atlases []*loader.Atlas) Info {
	info := Info{Atlases: []AtlasInfo{}}
	for _, atlas := range atlases {
		a := AtlasInfo{Category: atlas.Category, TextureBytes: atlas.TextureBytes(), Clips: []ClipInfo{}}
		a.Width, a.Height, a.Layers = atlas.Size()
		if atlas.Sheet != nil {
			a.Scale = atlas.Sheet.Scale
		}
		for _, clip := range atlas.Clips {
			a.Clips = append(a.Clips, ClipInfo{clip.ID, len(clip.Frames), clip.FPS, clip.LoopMode, &clip})
		}
		info.Atlases = append(info.Atlases, a)
	}
	return info
}

// Print writes the summary as a table for people.
func (info Info) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, a := range info.Atlases {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "%s: %dx%d px, %s, %s", Printable(a.Category), a.Width, a.Height, Count(a.Layers, "layer"), Bytes(a.TextureBytes))
		if a.Scale != 0 && a.Scale != 1 {
			fmt.Fprintf(table, ", exported at scale %g", a.Scale)
		}
		fmt.Fprintln(table)
		for _, c := range a.Clips {
			rate := fmt.Sprintf("%.5g fps", c.FPS)
			if c.clip.Duration() == 0 {
				rate = "-"
			}
			fmt.Fprintf(table, "  %s\t%dx%d\t%s\t%s\t%s\t%s\n", Printable(c.ID), c.clip.Width, c.clip.Height, Count(c.Frames, "frame"), rate, c.LoopMode, c.clip.Blend)
		}
	}
	return table.Flush()
}
