package check

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
)

// clip is a clip under check. It has at least one frame.
type clip struct {
	*atlasformat.Clip                   // in texels, as its pictures are
	drawn             *atlasformat.Clip // in pixels, as the metadata has it
	*checker
	index int                // among the checker's
	layer *atlasformat.Layer // its entry in the manifest; nil without one
}

func (c *clip) canvas() image.Rectangle { return image.Rect(0, 0, c.Width, c.Height) }

func (c *clip) picture(frame int) *picture { return c.pictureOf(c.Frames[frame]) }

// looseSprite reports whether the clip is a still on a sheet, where a solid
// tile or an empty spacer is ordinary.
func (c *clip) looseSprite() bool {
	return len(c.Frames) == 1 && !c.gridded() && !catalog.IsBare(c.atlas)
}

// pixelArt reports whether the clip is drawn as such. Pixel art runs to the edge of
// its cell, and holds a pose by repeating it.
func (c *clip) pixelArt() bool { return c.Filter == atlasformat.FilterNearest }

func (c *clip) gridded() bool { return c.layer != nil && !c.layer.IsPacked() }

// inMetadata places a finding in the file that describes the clip.
func (c *clip) inMetadata() Finding { return Finding{Clip: c.ID} }

// inImage places a finding in the clip's first image.
func (c *clip) inImage() Finding {
	at := c.inFrame(0)
	at.Frame = nil
	return at
}

func (c *clip) inFrame(frame int) Finding {
	at := Finding{Clip: c.ID, Frame: &frame}
	if layer := c.images[c.Frames[frame].Layer]; layer != nil {
		at.File = layer.File
	}
	return at
}

// numbered returns "frame 3" or "frames 3-5, 9" for ascending numbers.
func numbered(noun string, numbers []int) string {
	const mostRuns = 6
	if len(numbers) > 1 {
		noun += "s"
	}
	var runs []string
	for i := 0; i < len(numbers); i++ {
		if len(runs) == mostRuns {
			return fmt.Sprintf("%s %s and %d more", noun, strings.Join(runs, ", "), len(numbers)-i)
		}
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		run := strconv.Itoa(first)
		if numbers[i] != first {
			run += "-" + strconv.Itoa(numbers[i])
		}
		runs = append(runs, run)
	}
	return noun + " " + strings.Join(runs, ", ")
}
