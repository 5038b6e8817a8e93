package compact

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Result says what became of one atlas.
type Result struct {
	Category                  string
	Frames, Stored            int // listed, and distinct
	Pages                     int
	PageSize                  image.Point
	MemoryBefore, MemoryAfter int64 // as RGBA8, without mipmaps
	MotionBytes               int64 // what the motion vectors add to the memory of every form
	Notices                   []advice.Text

	// These are empty if the atlas was only trimmed and packed.
	Forms []Form // PNG, and then each codec
	Clips []ClipResult
}

// Form is an atlas's pages in one codec.
type Form struct {
	Codec     atlasformat.Codec // empty for PNG
	FileBytes int64
}

// Memory returns what the pages take on the GPU in that form.
func (r Result) Memory(form footprint.Form) int64 {
	return form.Bytes(r.PageSize.X, r.PageSize.Y, r.Pages) + r.MotionBytes
}

// ClipResult says what became of one clip.
type ClipResult struct {
	ID      string
	Scale   float64
	Quality []quality.DB // in each of the Forms
}

// measure loads the files as a game would, and compares each form with the source.
func (r *Result) measure(ctx context.Context, source *loader.Atlas, files []file, o Options) error {
	written, memory := inMemory(files)
	r.Clips = make([]ClipResult, len(source.Clips))
	for _, codec := range append([]atlasformat.Codec{""}, o.Codecs...) {
		atlas, err := written.LoadIn(ctx, codec)
		if err == nil {
			atlas, err = quality.Expand(ctx, atlas)
		}
		if err != nil {
			return err
		}
		form := Form{Codec: codec}
		for _, l := range frame.Images(atlas) {
			form.FileBytes += int64(len(memory[l.File]))
		}
		r.Forms = append(r.Forms, form)
		for i := range r.Clips {
			clip := frame.Clip{Clip: &atlas.Clips[i], Atlas: atlas}
			q, err := quality.Measure(ctx, frame.Clip{Clip: &source.Clips[i], Atlas: source}, clip, o.Linear)
			if err != nil {
				return err
			}
			r.Clips[i] = ClipResult{clip.ID, frame.ScaleOf(clip.Clip), append(r.Clips[i].Quality, q.Quality)}
		}
	}
	r.noteShortfalls(source, o)
	return nil
}

// noteShortfalls says where the figures are less than was asked, or than they seem.
func (r *Result) noteShortfalls(source *loader.Atlas, o Options) {
	if slices.ContainsFunc(source.Clips, func(c atlasformat.Clip) bool { return c.Scaled() }) {
		r.Notices = append(r.Notices, advice.Textf(
			"%s is scaled already, so quality is measured against that and not the original art; compact the original for true figures", r.Category))
	}
	for i, clip := range r.Clips {
		reached, outcome := clip.Quality[min(len(o.Codecs), 1)], "stays at full scale"
		if source.Clips[i].Scaled() {
			outcome = fmt.Sprintf("keeps its scale of %.2f", clip.Scale)
		}
		if reached < o.Quality {
			r.Notices = append(r.Notices, advice.Textf("%s/%s reaches only %v in %s, so it %s", r.Category, clip.ID, reached, o.judged(), outcome))
		}
	}
}

// inMemory returns an entry for files that are not yet written, the last of which is the manifest.
func inMemory(files []file) (catalog.Entry, catalog.Memory) {
	memory := catalog.Memory{}
	for _, f := range files {
		memory[f.name] = f.data
	}
	return catalog.Entry{Source: memory, Name: files[len(files)-1].name, Fixed: true}, memory
}
