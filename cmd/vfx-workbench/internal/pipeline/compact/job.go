package compact

import (
	"cmp"
	"context"
	"image"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// job is one atlas on its way to being written.
type job struct {
	entry    catalog.Entry
	options  Options
	source   *loader.Atlas // loses its pixels once the files are made
	manifest *atlasformat.Manifest
	stored   []atlasformat.Clip // with their frames as the manifest lists them
	trials   []trials
	texels   []image.Point // the canvas that each clip is stored on
	notices  []advice.Text // from choosing them
	files    []file
}

func newJob(ctx context.Context, entry catalog.Entry, o Options) (j *job, err error) {
	j = &job{entry: entry, options: o}
	if j.source, err = entry.Load(ctx); err != nil {
		return nil, err
	}
	if j.manifest, err = manifestOf(j.source); err != nil {
		return nil, inFile(ctx, entry.Name, err)
	}
	j.stored = storedClips(j.manifest)
	for i := range j.source.Clips {
		clip := &j.source.Clips[i]
		j.trials = append(j.trials, trials{frame.Clip{Clip: clip, Atlas: j.source}, o, map[trial]quality.DB{}, clip.Texels()})
		j.texels = append(j.texels, texelsAt(clip, cmp.Or(o.Scale, 1)))
	}
	return j, nil
}

// chooseScales stores each clip as small as it can be at that quality.
func (j *job) chooseScales(ctx context.Context, target quality.DB, progress parallel.Meter) (err error) {
	for i := range j.trials {
		if j.texels[i], err = j.trials[i].smallest(ctx, target, progress.Part(i, len(j.trials))); err != nil {
			return err
		}
		progress(float64(i+1) / float64(len(j.trials)))
	}
	return nil
}

// makeFiles lays the atlas out and encodes it, reusing what it can of the pages in root.
func (j *job) makeFiles(ctx context.Context, root string, spare float64, progress parallel.Meter) (Result, error) {
	o, category := j.options, j.source.Category
	l, err := layOut(ctx, j.source, j.stored, j.texels, spare, o)
	if err != nil {
		return Result{}, err
	}
	var done int64
	encoder := &pageEncoder{Options: o, progress: func(texels int) {
		done += int64(texels)
		progress(float64(done) / float64(o.work(l)))
	}}
	if len(o.Codecs) > 0 {
		encoder.earlier = earlierPages(filepath.Join(root, category))
	}
	if j.files, err = l.files(ctx, category, j.manifest, encoder); err != nil {
		return Result{}, err
	}
	r := Result{
		Category: category, Stored: len(l.pieces), Pages: l.pages, PageSize: l.size, MotionBytes: l.motion.bytes(footprint.Form{}),
		MemoryBefore: j.source.TextureBytes(), Notices: append(catalog.Warnings(j.source), j.notices...),
	}
	r.MemoryAfter = r.Memory(footprint.Form{})
	for _, clip := range l.clips {
		r.Frames += len(clip.Frames)
	}
	if o.lossy() {
		err = r.measure(ctx, j.source, j.files, o)
	}
	return r, err
}

// gridHint says how to cut a bare image that was left whole. It is nil for any other.
func (j *job) gridHint() error {
	if !catalog.IsBare(j.source) || j.entry.Grid != (grid.Grid{}) {
		return nil
	}
	if g, sure := catalog.GuessGrid(j.source); sure {
		return advice.Errorf("the image is taken as one frame, but looks like a sheet; try %s %s %d", g.Settings(), setting.Frames, g.Frames)
	}
	return advice.Errorf("the image is taken as one frame; if it is a sheet, give %s CxR", setting.Grid)
}

// staleClips tells of the clips that would be shipped as they were before their art last changed.
func (j *job) staleClips(ctx context.Context) (notices []advice.Text) {
	if j.entry.Dir == "" {
		return nil // a source is a path on disk
	}
	for i := range j.manifest.Layers {
		// A checkout need not hold the art, and any other fault of it is for check to find.
		if stale, reason, _ := provenance.Stale(ctx, j.entry.Dir, &j.manifest.Layers[i]); stale {
			notices = append(notices, advice.Textf("%s/%s is shipped out of date: %s; %s %s first",
				j.source.Category, j.manifest.Layers[i].ComponentID, reason, setting.Rebuild, setting.All))
		}
	}
	return notices
}
