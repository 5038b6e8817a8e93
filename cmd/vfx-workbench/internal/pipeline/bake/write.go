package bake

import (
	"bytes"
	"context"
	"fmt"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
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
	progress := &percentage{report: req.Progress, done: -1}
	progress.reach(0)
	in, said, err := c.gather(ctx, req, sequence)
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
	return encode(ctx, d, progress.reach)
}

// gather returns what the stages need to know of the atlas and the disk.
func (c *category) gather(ctx context.Context, req Request, sequence *art.Sequence) (_ *input, said notices, err error) {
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

// stage puts the draft's layer in the manifest, and its image in the change. After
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
	// The very bytes harm nothing, and they are what a killed bake leaves.
	redrawn := !store.Holds(imageFile(d.Root, d.Category, d.ID), d.png)
	if redrawn {
		if err := c.refuseReplacingOtherArt(d.input); err != nil {
			return layer, false, err
		}
	}
	if changed = redrawn || !bytes.Equal(tuned, before); changed {
		d.layer.BakedAt = bakedAt
	}
	d.record.Options, d.record.Image = d.record.OptionsDigest(), provenance.ImageDigest(&d.layer, d.png)
	if err := d.record.Store(&d.layer); err != nil {
		return layer, false, err
	}
	if err := c.change.Write(storedImage(d.Root, d.Category, d.ID), d.png); err != nil {
		return layer, false, err
	}
	c.put(d.layer)
	return d.layer, changed || !bytes.Equal(d.layer.Extra(provenance.Field), d.old.Extra(provenance.Field)), nil
}

// percentage reports progress that only goes forward. Calls must not overlap.
type percentage struct {
	report func(done, total int)
	done   int
}

func (p *percentage) reach(percent int) {
	if percent > p.done && p.report != nil {
		p.done = percent
		p.report(percent, 100)
	}
}
