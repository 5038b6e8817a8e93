package compact

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Result says what became of one atlas.
type Result struct {
	Category                  string `json:"-"`
	Frames, Stored            int    // listed, and distinct
	Pages                     int
	PageSize                  image.Point
	MemoryBefore, MemoryAfter int64         `json:"-"` // as RGBA8, without mipmaps
	MotionBytes               int64         // what the motion vectors add to the memory of every form
	Notices                   []advice.Text `json:"-"`

	// These are empty if the atlas was only trimmed and packed.
	Forms []Form // PNG, and then each codec that was asked for
	Clips []ClipResult

	// Holds is set under a budget, for the last atlas: the lowest quality, in any form, of the clips that have none of their own.
	Holds quality.DB `json:"-"`
}

// Form is the pages that a device takes.
type Form struct {
	Device, Codec atlasformat.Codec // they differ if the atlas goes without the device's; empty for PNG
	FileBytes     int64
}

// Memory returns what the pages take on the GPU of a device that asks for that form.
func (r Result) Memory(form footprint.Form) int64 {
	if i := slices.IndexFunc(r.Forms, func(f Form) bool { return f.Device == form.Codec }); i >= 0 {
		form.Codec = r.Forms[i].Codec
	}
	return form.Bytes(r.PageSize.X, r.PageSize.Y, r.Pages) + r.MotionBytes
}

// MemoryOf returns a clip's part of [Result.Memory].
func (r Result) MemoryOf(clip ClipResult, form footprint.Form) int64 {
	return int64(clip.Share*float64(r.Memory(form)-r.MotionBytes) + clip.MotionShare*float64(r.MotionBytes))
}

// TotalMemory returns that of several atlases.
func TotalMemory(results []Result, form footprint.Form) (total int64) {
	for _, r := range results {
		total += r.Memory(form)
	}
	return total
}

// TotalFiles returns the download of several atlases, in the form at that place.
func TotalFiles(results []Result, form int) (total int64) {
	for _, r := range results {
		total += r.Forms[form].FileBytes
	}
	return total
}

// ClipResult says what became of one clip.
type ClipResult struct {
	ID                 string
	Scale              float64
	Share, MotionShare float64      // of the pages, and of those of the vectors; a shared frame counts for its first clip
	Quality            []quality.DB // in each of the Forms, on whichever host draws it worse
}

func (l layout) result() Result {
	r := Result{Stored: len(l.pieces), Pages: l.pages, PageSize: l.size, MotionBytes: l.motion.bytes(footprint.Form{})}
	for _, clip := range l.clips {
		r.Frames += len(clip.Frames)
	}
	return r
}

// shares returns each clip's part of the texels.
func (p paging) shares(clips int) []float64 {
	shares, total := make([]float64, clips), 0.0
	for _, piece := range p.pieces {
		shares[piece.clip] += float64(area(piece.size()))
		total += float64(area(piece.size()))
	}
	for i := range shares {
		shares[i] /= max(total, 1)
	}
	return shares
}

// measure loads the files as each device would, and compares what it gets with the source.
func (r *Result) measure(ctx context.Context, j *job, l layout) error {
	written, memory := inMemory(j.files)
	shares, motionShares := l.shares(len(l.clips)), l.motion.shares(len(l.clips))
	for i := range l.clips {
		r.Clips = append(r.Clips, ClipResult{l.clips[i].ID, frame.ScaleOf(&l.clips[i]), shares[i], motionShares[i], nil})
	}
	for _, device := range j.asked.forms() {
		stored, err := written.LoadIn(ctx, device)
		if err != nil {
			return err
		}
		atlas, err := quality.Expand(ctx, stored)
		if err != nil {
			return err
		}
		form := Form{Device: device, Codec: stored.Codec}
		for _, l := range frame.Images(atlas) {
			form.FileBytes += int64(len(memory[l.File]))
		}
		r.Forms = append(r.Forms, form)
		for i := range r.Clips {
			r.Clips[i].Quality = append(r.Clips[i].Quality, quality.Equal)
		}
		for _, linear := range j.options.hosts(stored.Codec) {
			if err := r.lower(ctx, j.source, atlas, linear); err != nil {
				return err
			}
		}
	}
	return nil
}

// lower brings each clip's quality in the last form down to what one kind of host draws.
func (r *Result) lower(ctx context.Context, source, shipped *loader.Atlas, linear bool) (err error) {
	if linear {
		shipped, err = quality.OnALinearHost(shipped)
	}
	for i := 0; i < len(r.Clips) && err == nil; i++ {
		var q quality.DB
		q, err = quality.Measure(ctx, frame.Clip{Clip: &source.Clips[i], Atlas: source}, frame.Clip{Clip: &shipped.Clips[i], Atlas: shipped}, linear)
		last := &r.Clips[i].Quality[len(r.Forms)-1]
		*last = min(*last, q)
	}
	return err
}

// result completes that of the job's record, and says where the figures are less than they seem.
func (j *job) result() Result {
	r := j.record.Result
	r.Category, r.MemoryBefore, r.MemoryAfter = j.source.Category, j.source.TextureBytes(), r.Memory(footprint.Form{})
	r.Notices = append(catalog.Warnings(j.source), j.notices...)
	if j.options.lossy() && slices.ContainsFunc(j.source.Clips, func(c atlasformat.Clip) bool { return c.Scaled() && c.Filter != atlasformat.FilterNearest }) {
		r.Notices = append(r.Notices, advice.Textf(
			"%s is scaled already, so quality is measured against that and not the original art; compact the original for true figures", r.Category))
	}
	r.Notices = append(r.Notices, j.plainLosses(r)...)
	for _, s := range j.short {
		r.Notices = append(r.Notices, j.explain(s, r)...)
	}
	return r
}

// explain says why a form was given up, and what that costs.
func (j *job) explain(s shortfall, r Result) []advice.Text {
	left := j.options.Codecs
	if s.linear && (len(left) == 0 || s.codec != "" && !slices.Contains(left, s.codec)) {
		return nil // it has gone since, for all renderers
	} else if s.linear {
		left = j.options.convertible()
	}
	taken := footprint.Form{Codec: footprint.Taken(s.codec, left), Mipmaps: true}
	blocks := footprint.Form{Codec: atlasformat.BC7, Mipmaps: true} // as any codec
	cost := taken.Bytes(r.PageSize.X, r.PageSize.Y, r.Pages) - blocks.Bytes(r.PageSize.X, r.PageSize.Y, r.Pages)
	instead := fmt.Sprintf("%s pages, for %s more memory than blocks of that size", cmp.Or(taken.Codec, "PNG"), bytesize.Format(cost))
	fault := fmt.Sprintf("%s/%s reaches only %v in %s", r.Category, s.clip, s.reached, cmp.Or(s.codec, "any codec"))
	if s.linear {
		against, which := fmt.Sprintf("and not %g", float64(s.wanted)), ""
		if s.wanted == 0 {
			against = fmt.Sprintf("when it is tried at a scale of %.2f", s.share)
		}
		if taken.Codec == "" && len(left) > 0 {
			which = fmt.Sprintf(", unless it has %s,", left[0])
		}
		return []advice.Text{advice.Textf("%s on a linear renderer, %s. So such a renderer%s takes the atlas's %s; if your game has one, give %s",
			fault, against, which, instead, setting.Linear)}
	}
	size := "even with all its texels"
	if s.enlarged {
		size = "at its true size, and left enlarged it would take more memory"
	}
	return []advice.Text{advice.Textf("%s, and not %g, %s. So %s has no %s pages, and such devices take its %s; "+
		"give the clip a lower quality of its own with %s, or move it to another category",
		fault, float64(s.wanted), size, r.Category, s.codec, instead, setting.OwnQuality)}
}

// plainLosses tells of the clips that a codec damages at their full size, where no quality was asked for that would have left it out.
func (j *job) plainLosses(r Result) []advice.Text {
	var losses []string
	for i, clip := range r.Clips {
		t := &j.trials[i]
		if worst := slices.Min(clip.Quality); worst < quality.Plain && t.target(j.options.Quality) == 0 && j.scales[i].texels == t.Texels() {
			losses = append(losses, fmt.Sprintf("%s (%v in %s)", clip.ID, worst, r.Forms[slices.Index(clip.Quality, worst)].Codec))
		}
	}
	if losses == nil {
		return nil
	}
	return []advice.Text{advice.Textf("%s is plainly damaged by a codec, on one kind of renderer or both, even at its full size: %s; give such a clip %s, and a codec that falls short of it is left out",
		r.Category, wording.FirstFew(losses), setting.OwnQuality)}
}

// noteBudget finds the quality that a budget has given.
func noteBudget(jobs []*job, results []Result) {
	holds := quality.Equal
	for n, j := range jobs {
		for i, clip := range results[n].Clips {
			if j.trials[i].ship.Quality == 0 {
				holds = min(holds, slices.Min(clip.Quality))
			}
		}
	}
	if len(results) > 0 {
		results[len(results)-1].Holds = holds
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
