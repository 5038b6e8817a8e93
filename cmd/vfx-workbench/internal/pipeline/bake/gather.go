package bake

import (
	"cmp"
	"context"
	"errors"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// ErrNoSource is the error of a Request with no sources, whose layer records none.
var ErrNoSource = errors.New("the layer has no recorded source")

// draw runs every stage, and changes nothing.
func (c *category) draw(ctx context.Context, req Request) (*draft, error) {
	req.ID = c.spell(req.ID)
	d := &draft{Request: req, asked: req.over(recipe.Shaping{}), manifest: c.file(), memory: textureBytes(c.Layers), old: c.layer(req.ID)}
	var recordFault error
	if d.old == nil {
		d.layer = atlasformat.Layer{ComponentID: req.ID, LayerIndex: FreeIndex(c.Layers), LoopMode: atlasformat.OneShot}
	} else {
		d.layer = *d.old
		d.before, recordFault = provenance.Of(d.old)
	}
	if err := d.openArt(ctx, c, recordFault); err != nil {
		return nil, err
	}
	defer d.art.Close()
	progress := parallel.NewMeter(req.Progress)
	progress(0)
	if err := d.gather(c, recordFault); err != nil {
		return nil, err
	}
	return d, d.runStages(ctx, progress)
}

// openArt gives a request with no sources those that its layer records.
func (d *draft) openArt(ctx context.Context, c *category, recordFault error) (err error) {
	switch {
	case d.frames != nil:
		d.art = art.FromImages(d.frames)
		return nil
	case len(d.Sources) == 0 && len(d.before.Paths) == 0:
		return cmp.Or(recordFault, ErrNoSource)
	case len(d.Sources) == 0:
		if d.Sources, err = d.before.PresentSources(c.root); err != nil {
			return err
		}
	}
	files, err := art.List(d.Sources)
	if err != nil {
		if names := art.Unreadable(d.Sources); names != "" {
			err = advice.Errorf("%w (%s cannot be read)", err, names)
		}
		return err
	}
	guard := store.Guard{Inputs: d.Sources, Elsewhere: advice.Textf("keep the art apart from the atlas, or bake to another root")}
	if err := guard.CheckInputs(c.path(d.ID, provenance.Frames), c.path(d.ID, provenance.Vectors), c.file()); err != nil {
		return err
	}
	d.art, err = art.Open(ctx, files, d.over(d.before.Shaping).Layer)
	return err
}

// gather finds the rest of what the stages need to know of the atlas and the disk.
func (d *draft) gather(c *category, recordFault error) (err error) {
	for i := range c.Layers {
		if c.Layers[i].ComponentID != d.ID {
			d.others.add(&c.Layers[i])
		}
	}
	hasMotion := d.over(recipe.Shaping{Steps: reel.Steps{Motion: d.layer.HasMotion()}}).Motion
	if err := c.refuseSharingFiles(d.ID, hasMotion); err != nil {
		return err
	}
	for _, doubt := range art.NamingDoubts(d.Sources, d.art.Files) {
		d.notices.add("%s", doubt)
	}
	if d.repair != "" {
		d.notices.add("%s, so it is baked again", d.repair)
	}
	if d.old == nil {
		d.notices.addNameTrouble(c.name + "/" + d.ID + provenance.Frames.Suffix())
	} else if recordFault != nil {
		d.notices.add("the layer's %s could not be read, so the options in it are not kept", provenance.Field)
	}
	d.record.SHA256 = d.art.Hash
	if d.record.Paths, err = provenance.RelativePaths(d.Root, d.Sources); err != nil {
		return err
	}
	if provenance.SamePaths(d.record.Paths, d.before.Paths) && d.before.SHA256 == d.art.Hash {
		d.record.Paths = d.before.Paths
	}
	if d.sameSource() { // a layer that was baked from several sequences goes on being so
		return nil
	}
	return art.RefusePasses(d.Sources, d.art.Files)
}
