package compact

import (
	"context"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// job is one atlas on its way to being written.
type job struct {
	entry    catalog.Entry
	asked    Options
	options  Options       // asked, less the forms that fall short
	source   *loader.Atlas // loses its pixels once the files are made
	manifest *atlasformat.Manifest
	stored   []atlasformat.Clip // with their frames as the manifest lists them
	trials   []trials
	scales   []scale
	short    []shortfall
	notices  []advice.Text // from choosing the scales

	earlier, record shipped // in the output's ledger
	memo            memo
	files           []file
}

func newJob(ctx context.Context, entry catalog.Entry, earlier ledger, o Options) (j *job, err error) {
	o.bothHosts = len(o.Codecs) > 0 && !o.Linear
	j = &job{entry: entry, asked: o, options: o}
	if entry.Dir != "" { // what a killed bake left must not be shipped
		if err := store.Settle(ctx, entry.Dir); err != nil {
			return nil, err
		}
	}
	if j.source, err = entry.Load(ctx); err != nil {
		return nil, err
	}
	if j.manifest, err = manifestOf(j.source); err != nil {
		return nil, inFile(ctx, entry.Name, err)
	}
	j.stored, j.earlier = storedClips(j.manifest), earlier[j.source.Category]
	j.memo = memo{j.earlier.Search, map[string]float64{}}
	tools := []any{edition, o.Linear}
	for _, codec := range o.Codecs {
		identity, err := blocks.Identity(ctx, codec)
		if err != nil {
			return nil, err
		}
		tools = append(tools, identity)
	}
	j.trials, j.scales = make([]trials, len(j.stored)), make([]scale, len(j.stored))
	return j, parallel.Each(ctx, len(j.trials), func(i int) error {
		clip := frame.Clip{Clip: &j.source.Clips[i], Atlas: j.source}
		ship, given := o.Own[clip.Name()]
		if !given {
			ship = j.manifest.Layers[i].Ship
		}
		j.trials[i] = trials{Clip: clip, options: &j.options, ship: ship, scales: scalesOf(clip, ship.MinScale), digest: digest(tools, clipDigest(clip)), memo: &j.memo}
		return nil
	})
}

// inputDigest sums up all that a layout at the job's scales depends on.
func (j *job) inputDigest() string {
	o := j.options
	values := []any{edition, o.MaxSize, o.MipLevels, o.Codecs, o.Linear, o.bothHosts, o.srgbOnly, o.lossy(), j.scales}
	for i := range j.trials {
		values = append(values, j.trials[i].digest)
	}
	return digest(values...)
}

// makeFiles lays the atlas out and encodes it, reusing what it can of the files in root.
func (j *job) makeFiles(ctx context.Context, root string, spare float64, progress parallel.Meter) (err error) {
	o, category := j.options, j.source.Category
	input := digest(j.inputDigest(), category, spare, o.Smallest, j.asked.Codecs, manifestText(j.manifest))
	if j.files = intactFiles(root, category, j.earlier); j.files != nil && j.earlier.Input == input {
		j.record = j.earlier
		return nil
	}
	l, err := layOut(ctx, j.source, j.stored, j.scales, spare, o)
	if err != nil {
		return err
	}
	var done int64
	encoder := &pageEncoder{Options: o, known: knownBlocks(ctx, root, category, o), progress: func(texels int) {
		done += int64(texels)
		progress(float64(done) / float64(o.work(l)))
	}}
	if j.files, err = l.files(ctx, category, j.manifest, encoder); err != nil {
		return err
	}
	if err := j.spareFindings(ctx); err != nil {
		return err
	}
	j.record = shipped{Manifest: manifestDigest(j.files[len(j.files)-1].data), Pixels: map[string]string{}, Input: input, Result: l.result()}
	for _, f := range j.files {
		if f.pixels != "" {
			j.record.Pixels[f.name] = f.pixels
		}
	}
	if j.asked.lossy() {
		return j.record.Result.measure(ctx, j, l)
	}
	return nil
}

// intactFiles returns what a run wrote, with the manifest last, if all of it is still as it was.
func intactFiles(root, category string, written shipped) (files []file) {
	name := category + atlasformat.Suffix
	data, _ := guarded.Manifest.File(filepath.Join(root, name))
	m, err := guarded.ParseManifest(name, data)
	if err != nil || manifestDigest(data) != written.Manifest {
		return nil
	}
	for _, page := range pagesOf(m) {
		data, whole := readPage(root, page)
		if !whole {
			return nil
		}
		files = append(files, file{name: page, data: data})
	}
	return append(files, file{name: name, data: data})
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
		if reason, _ := provenance.Stale(ctx, j.entry.Dir, &j.manifest.Layers[i]); reason != "" {
			notices = append(notices, advice.Textf("%s/%s is shipped out of date: %s; %s %s first",
				j.source.Category, j.manifest.Layers[i].ComponentID, reason, setting.Rebuild, setting.All))
		}
	}
	return notices
}
