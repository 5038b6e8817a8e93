package bake

import (
	"bytes"
	"context"
	"fmt"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
)

// bake makes one layer, and stages whatever differs from what is on disk.
func (c *category) bake(ctx context.Context, req Request, sequence *art.Sequence) (*Result, error) {
	d, err := c.draw(ctx, req, sequence)
	if err != nil {
		return nil, err
	}
	result := d.result()
	if result.Layer, result.Changed, err = c.stage(d); err != nil {
		return nil, err
	}
	return result, nil
}

// draw runs every stage, and changes nothing.
func (c *category) draw(ctx context.Context, req Request, sequence *art.Sequence) (d draft, err error) {
	progress := newMeter(req.Progress)
	progress(0)
	in, said, err := c.gather(req, sequence)
	if err != nil {
		return d, err
	}
	if d, err = compose(ctx, in); err == nil && req.edit != nil {
		err = req.edit(&d.layer)
	}
	if err != nil {
		return d, err
	}
	d.notices = append(said, d.notices...)
	return render(ctx, d, progress)
}

// gather returns what the stages need to know of the atlas and the disk.
func (c *category) gather(req Request, sequence *art.Sequence) (_ *input, said notices, err error) {
	in := &input{Request: req, art: sequence, manifest: c.file, memory: textureBytes(c.Layers)}
	self := c.find(req.ID)
	if self >= 0 {
		in.old = new(c.Layers[self])
	} else {
		in.index = freeIndex(c.Layers)
	}
	id := norm.NFC.String(req.ID)
	for i := range c.Layers {
		if i == self {
			continue
		}
		l := &c.Layers[i]
		in.others.add(l)
		if oneFileName(l.ComponentID, id) && norm.NFC.String(l.ComponentID) != id {
			return nil, nil, fmt.Errorf("%s: id %q differs from %q only in letter case; use that spelling or another id", c.file, req.ID, l.ComponentID)
		}
	}
	hasMotion := req.over(recipe.Shaping{Steps: reel.Steps{Motion: in.old != nil && in.old.HasMotion()}}).Motion
	if err := c.refuseSharingFiles(req.ID, hasMotion); err != nil {
		return nil, nil, err
	}
	for _, doubt := range art.NamingDoubts(req.Sources, sequence.Files) {
		said.add("%s", doubt)
	}
	if req.repair != "" {
		said.add("%s, so it is baked again", req.repair)
	}
	if in.old == nil {
		said.addNameTrouble(imageName(req.Category, req.ID))
		in.leftover = imageSize(imageFile(req.Root, req.Category, req.ID))
	} else if in.before, err = provenance.Of(in.old); err != nil {
		said.add("the layer's %s could not be read, so the options in it are not kept", provenance.Field)
	}
	if sequence.Files != nil {
		if in.paths, err = provenance.RelativePaths(req.Root, req.Sources); err != nil {
			return nil, nil, err
		}
		if provenance.SamePaths(in.paths, in.before.Paths) && in.before.SHA256 == sequence.Hash {
			in.paths = in.before.Paths
		}
	}
	// A layer that was baked from several sequences goes on being so.
	if !in.before.SameSource(provenance.Record{Paths: in.paths, SHA256: sequence.Hash}) {
		return in, said, art.RefusePasses(req.Sources, sequence.Files)
	}
	return in, said, nil
}

// stage puts the draft's layer in the manifest, and its images in the change. After
// an error both are as they were.
func (c *category) stage(d draft) (layer atlasformat.Layer, changed bool, err error) {
	bakedAt, err := d.bakedAt()
	if err != nil {
		return layer, false, err
	}
	var before []byte
	if d.old != nil {
		before, _ = c.marshalAlone(*d.old) // it was read from a valid manifest
	}
	tuned, err := c.marshalAlone(d.layer)
	if err != nil {
		return layer, false, err
	}
	redrawn, err := c.refuseLosingArt(d)
	if err != nil {
		return layer, false, err
	}
	if changed = redrawn || !bytes.Equal(tuned, before); changed {
		d.layer.BakedAt = bakedAt
	}
	d.record.Seal(&d.layer, d.png, d.vectorsPNG)
	if err := d.record.Store(&d.layer); err != nil {
		return layer, false, err
	}
	if err := c.stageImages(d); err != nil {
		return layer, false, err
	}
	c.put(d.layer)
	return d.layer, changed || !bytes.Equal(d.layer.Extra(provenance.Field), d.old.Extra(provenance.Field)), nil
}

func (c *category) stageImages(d draft) error {
	for _, stem := range stems(&d.layer) {
		if err := c.change.Write(storedImage(d.Root, d.Category, stem), d.images()[stem]); err != nil {
			return err
		}
	}
	if d.dropsMotion() {
		return c.change.Remove(storedImage(d.Root, d.Category, motionStem(d.ID)))
	}
	return nil
}

func (d *draft) dropsMotion() bool { return d.old != nil && d.old.HasMotion() && !d.layer.HasMotion() }
