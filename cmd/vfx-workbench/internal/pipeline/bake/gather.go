package bake

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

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
func (c *category) draw(ctx context.Context, req Request) (d draft, err error) {
	req.ID = c.spell(req.ID)
	sequence, err := c.openArt(ctx, &req)
	if err != nil {
		return d, err
	}
	defer sequence.Close()
	progress := parallel.NewMeter(req.Progress)
	progress(0)
	in, found, err := c.gather(req, sequence)
	if err != nil {
		return d, err
	}
	d, err = compose(ctx, in)
	if err == nil && req.edit != nil {
		err = req.edit(&d.layer)
	}
	if err != nil {
		return d, err
	}
	d.notices = append(found, d.notices...)
	return render(ctx, d, progress)
}

// openArt gives a request with no sources those that its layer records.
func (c *category) openArt(ctx context.Context, req *Request) (_ *art.Sequence, err error) {
	if req.frames != nil {
		return art.FromImages(req.frames), nil
	}
	if len(req.Sources) == 0 {
		if req.Sources, err = c.recordedSources(req.ID); err != nil {
			return nil, err
		}
	}
	files, err := art.List(req.Sources)
	if err != nil {
		if names := art.Unreadable(req.Sources); names != "" {
			err = advice.Errorf("%w (%s cannot be read)", err, names)
		}
		return nil, err
	}
	guard := store.Guard{Inputs: req.Sources, Elsewhere: advice.Textf("keep the art apart from the atlas, or bake to another root")}
	if err := guard.CheckInputs(c.path(req.ID, provenance.Frames), c.path(req.ID, provenance.Vectors), filepath.Join(c.root, c.fileName())); err != nil {
		return nil, err
	}
	var kept provenance.Record
	if old := c.layer(req.ID); old != nil {
		kept, _ = provenance.Of(old) // gather tells of one that cannot be read
	}
	return art.Open(ctx, files, req.over(kept.Shaping).Layer)
}

func (c *category) recordedSources(id string) ([]string, error) {
	layer := c.layer(id)
	if layer == nil {
		return nil, ErrNoSource
	}
	r, err := provenance.Of(layer)
	if len(r.Paths) == 0 {
		return nil, cmp.Or(err, ErrNoSource)
	}
	return r.PresentSources(c.root)
}

// gather returns what the stages need to know of the atlas and the disk.
func (c *category) gather(req Request, sequence *art.Sequence) (_ *input, found notices, err error) {
	in := &input{Request: req, art: sequence, manifest: c.file(), memory: textureBytes(c.Layers), index: FreeIndex(c.Layers), old: c.layer(req.ID)}
	for i := range c.Layers {
		if c.Layers[i].ComponentID != req.ID {
			in.others.add(&c.Layers[i])
		}
	}
	hasMotion := req.over(recipe.Shaping{Steps: reel.Steps{Motion: in.old != nil && in.old.HasMotion()}}).Motion
	if err := c.refuseSharingFiles(req.ID, hasMotion); err != nil {
		return nil, nil, err
	}
	for _, doubt := range art.NamingDoubts(req.Sources, sequence.Files) {
		found.add("%s", doubt)
	}
	if req.repair != "" {
		found.add("%s, so it is baked again", req.repair)
	}
	if in.old == nil {
		found.addNameTrouble(c.name + "/" + req.ID + provenance.Frames.Suffix())
	} else if in.before, err = provenance.Of(in.old); err != nil {
		found.add("the layer's %s could not be read, so the options in it are not kept", provenance.Field)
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
		return in, found, art.RefusePasses(req.Sources, sequence.Files)
	}
	return in, found, nil
}
