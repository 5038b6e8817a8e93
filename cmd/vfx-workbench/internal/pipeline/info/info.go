// Package info summarises atlases for people and for scripts.
package info

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Summary is what the info command reports. Its JSON is a promise to scripts.
type Summary struct {
	Atlases []Atlas  `json:"atlases"`
	Effects []Effect `json:"effects,omitempty"`
}

// Effect describes one effect.
type Effect struct {
	Set      string   `json:"set"` // the name of its file
	ID       string   `json:"id"`
	Emitters int      `json:"emitters"`
	Seconds  float64  `json:"seconds,omitempty"` // absent if it goes on until it is stopped
	Cues     []string `json:"cues,omitempty"`
}

// Atlas describes one texture array.
type Atlas struct {
	Category     string `json:"category"`
	Width        int    `json:"width"`
	Height       int    `json:"height"`
	Layers       int    `json:"layers"`
	TextureBytes int64  `json:"textureBytes"`
	// Codecs has the texture memory in each that the pages come in, without mipmaps.
	Codecs map[atlasformat.Codec]int64 `json:"codecs,omitempty"`
	Scale  float64                     `json:"scale,omitempty"` // as a sheet states it; never applied
	Clips  []Clip                      `json:"clips"`

	manifest *atlasformat.Manifest
}

// Clip describes one clip.
type Clip struct {
	ID       string               `json:"id"`
	Frames   int                  `json:"frames"`
	FPS      float64              `json:"fps"`
	LoopMode atlasformat.LoopMode `json:"loopMode"`
	Scale    float64              `json:"scale,omitempty"`  // the resolution that a scaled clip is stored at
	Peak     float64              `json:"peak,omitempty"`   // how far above white its light goes
	Motion   bool                 `json:"motion,omitempty"` // whether it has motion vectors

	clip *atlasformat.Clip
}

// Describe summarises atlases and effects.
func Describe(atlases []*loader.Atlas, effects []rehearsal.Effect) Summary {
	info := Summary{Atlases: []Atlas{}}
	for _, e := range effects {
		about := Effect{Set: e.SetName, ID: e.ID(), Emitters: len(e.Fields.Emitters)}
		if length, endless := e.Length(); !endless {
			about.Seconds = length.Round(time.Millisecond).Seconds()
		}
		for _, cue := range e.Fields.Cues {
			about.Cues = append(about.Cues, cue.Name)
		}
		info.Effects = append(info.Effects, about)
	}
	for _, atlas := range atlases {
		a := Atlas{Category: atlas.Category, TextureBytes: footprint.Form{}.Of(atlas), Clips: []Clip{}, manifest: atlas.Manifest}
		a.Codecs = map[atlasformat.Codec]int64{}
		for _, codec := range atlas.Manifest.Codecs() {
			a.Codecs[codec] = footprint.Form{Codec: codec}.Of(atlas)
		}
		a.Width, a.Height, a.Layers = atlas.Size()
		if atlas.Sheet != nil {
			a.Scale = atlas.Sheet.Scale
		}
		for _, clip := range atlas.Clips {
			c := Clip{ID: clip.ID, Frames: len(clip.Frames), FPS: clip.FPS, LoopMode: clip.LoopMode, Peak: clip.Peak, Motion: clip.Motion != nil, clip: &clip}
			if clip.Scaled() {
				c.Scale = frame.ScaleOf(&clip)
			}
			a.Clips = append(a.Clips, c)
		}
		info.Atlases = append(info.Atlases, a)
	}
	return info
}

// Print writes the summary as a table for people.
func (info Summary) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, a := range info.Atlases {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "%s: %dx%d px, %s, %s", wording.Printable(a.Category), a.Width, a.Height, wording.Count(a.Layers, "layer"), bytesize.Format(a.TextureBytes))
		for _, codec := range a.manifest.Codecs() {
			fmt.Fprintf(table, ", %s in %s", bytesize.Format(a.Codecs[codec]), codec)
			if slices.Contains(a.manifest.SRGBOnly, codec) {
				fmt.Fprint(table, " (not for a linear host)")
			}
		}
		if len(a.Codecs) > 0 && a.manifest.LinearBlocks {
			fmt.Fprint(table, ", for a linear host")
		}
		if a.Scale != 0 && a.Scale != 1 {
			fmt.Fprintf(table, ", exported at scale %g", a.Scale)
		}
		fmt.Fprintln(table)
		for _, c := range a.Clips {
			rate := fmt.Sprintf("%.5g fps", c.FPS)
			if c.clip.Duration() == 0 {
				rate = "-"
			}
			fmt.Fprintf(table, "  %s\t%dx%d\t%s\t%s\t%s\t%s", wording.Printable(c.ID), c.clip.Width, c.clip.Height, wording.Count(c.Frames, "frame"), rate, c.LoopMode, c.clip.Blend)
			if c.Scale != 0 {
				fmt.Fprintf(table, ", stored at scale %.2g", c.Scale)
			}
			if c.Peak > 1 {
				fmt.Fprintf(table, ", up to %g times white", c.Peak)
			}
			if c.Motion {
				fmt.Fprint(table, ", with motion vectors")
			}
			fmt.Fprintln(table)
		}
	}
	for i, e := range info.Effects {
		if i == 0 || e.Set != info.Effects[i-1].Set {
			fmt.Fprintf(table, "\n%s: effects\n", wording.Printable(e.Set))
		}
		length := "until stopped"
		if e.Seconds > 0 {
			length = fmt.Sprintf("%.4g s", e.Seconds)
		}
		if len(e.Cues) > 0 {
			length += ", cues " + wording.Printable(wording.FirstFew(e.Cues))
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", wording.Printable(e.ID), wording.Count(e.Emitters, "emitter"), length)
	}
	return table.Flush()
}
