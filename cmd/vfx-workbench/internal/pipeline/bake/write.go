package bake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/profile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// bake makes one layer, and stages whatever differs from what is on disk.
func (c *category) bake(ctx context.Context, req Request, sequence *art.Sequence) (*Result, error) {
	progress := &percentage{report: req.Progress, done: -1}
	progress.reach(0)
	in, said, err := c.gather(ctx, req, sequence)
	if err != nil {
		return nil, err
	}
	d, err := compose(ctx, in)
	if err == nil && req.edit != nil {
		err = req.edit(&d.layer)
	}
	if err != nil {
		return nil, err
	}
	png, err := encode(ctx, d, progress.reach)
	if err != nil {
		return nil, err
	}
	layer, err := c.stage(d, png)
	if err != nil {
		return nil, err
	}
	return &Result{Category: req.Category, Layer: layer, Notices: append(said, d.notices...), MemoryBefore: in.memory, MemoryAfter: textureBytes(c.Layers)}, nil
}

// gather returns what the stages need to know of the atlas and the disk.
func (c *category) gather(ctx context.Context, req Request, sequence *art.Sequence) (_ *input, said notices, err error) {
	in := &input{Request: req, art: sequence, manifest: c.file, memory: textureBytes(c.Layers)}
	for _, l := range c.Layers {
		switch {
		case l.ComponentID == req.ID:
			in.old = &l
		case strings.EqualFold(l.ComponentID, req.ID):
			return nil, nil, fmt.Errorf("%s: id %q differs from %q only in letter case; use that spelling or another id", c.file, req.ID, l.ComponentID)
		default:
			in.others = append(in.others, l)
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
	}
	err = said.addForeignColor(ctx, sequence.Files)
	return in, said, err
}

// addForeignColor names the first source whose colours an image editor would convert.
func (n *notices) addForeignColor(ctx context.Context, files []string) error {
	for _, name := range files {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		foreign := profile.Foreign(file)
		if file.Close(); foreign != "" || ctx.Err() != nil {
			n.add("%s has %s, which is ignored, so colours will differ from an image editor's; convert the art to sRGB", name, foreign)
			break
		}
	}
	return ctx.Err()
}

// stage puts the draft's layer in the manifest, and its image in the change.
func (c *category) stage(d draft, png []byte) (layer atlasformat.Layer, err error) {
	bakedAt, err := d.bakedAt()
	if err != nil {
		return layer, err
	}
	c.put(d.layer)
	tuned, err := c.marshal()
	if err != nil {
		return layer, err
	}
	// The very bytes harm nothing, and they are what a killed bake leaves.
	redrawn := !store.Holds(imageFile(d.Root, d.Category, d.ID), png)
	if redrawn {
		if err := refuseReplacingOtherArt(d.input); err != nil {
			return layer, err
		}
	}
	if redrawn || !bytes.Equal(tuned, c.original) {
		d.layer.BakedAt = bakedAt
	}
	d.record.Options, d.record.Image = d.record.OptionsDigest(), provenance.ImageDigest(&d.layer, png)
	if err := errors.Join(d.record.Store(&d.layer), c.change.Write(imageName(d.Category, d.ID), png)); err != nil {
		return layer, err
	}
	c.put(d.layer)
	return d.layer, nil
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
