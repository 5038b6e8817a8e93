package bake

import (
	"context"
	"errors"
	"io/fs"

	"github.com/vfxatlas/vfxatlas/atlasformat"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
)

// picture is one of a job's images.
type picture struct {
	part   provenance.Part
	png    []byte // with no stamp yet
	digest string // of its pixels
}

const (
	unlisted  store.Doubt = "exists, but no layer lists it"
	retouched store.Doubt = "has been retouched since it was baked"
	unknown   store.Doubt = "may have been retouched, since its layer's record cannot be read"
	handMade  store.Doubt = "may be the only copy of its art, since its layer records no source"
)

// stageImages writes and removes whichever of a job's images must change, and gives the record their digests.
func (s *saving) stageImages(ctx context.Context, j *job, record *provenance.Record, found *notices) (changed bool, err error) {
	layer := &j.drawn.Layer
	for _, p := range j.pictures {
		name := s.image(layer.ComponentID, p.part)
		onDisk, doubt, err := s.examine(ctx, j, p.part)
		if err != nil {
			return false, err
		}
		recorded := *j.before.Digest(p.part)
		sameAsBefore := recorded == p.digest || bakestamp.Read(onDisk) == "" && recorded == provenance.FileDigest(layer, p.part, p.png)
		digest := p.digest
		if sameAsBefore {
			digest = recorded
		}
		loads := checkImage(ctx, layer, p.part, onDisk, digest) == nil
		switch recompress := j.old != nil && j.before.Smallest != record.Smallest; {
		case loads && !recompress && p.isIn(ctx, onDisk):
		case loads && sameAsBefore && doubt != store.Own && !j.Request.Force:
			found.add("%s %s, and stays as it is; %s", s.path(layer.ComponentID, p.part), doubt, setting.BakeAfresh)
		default:
			digest, changed = p.digest, true
			if err := s.writePicture(j, name, p, doubt); err != nil {
				return false, err
			}
		}
		*record.Digest(p.part) = digest
	}
	if j.old != nil && j.old.HasMotion() && !layer.HasMotion() {
		return true, s.removeVectors(ctx, j)
	}
	return changed, nil
}

func (p picture) isIn(ctx context.Context, png []byte) bool {
	m, err := imagefile.Decode(ctx, p.part.Suffix(), png)
	return err == nil && provenance.PixelDigest(m) == p.digest
}

// examine returns the file of one of a job's parts, if there is one, and why it may be somebody's work.
func (s *saving) examine(ctx context.Context, j *job, p provenance.Part) (png []byte, doubt store.Doubt, err error) {
	png, err = s.change.Read(s.image(j.drawn.Layer.ComponentID, p), guarded.Image)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, store.Own, nil
	case err != nil:
		return nil, store.Own, err
	case j.old == nil || p == provenance.Vectors && !j.old.HasMotion() && !j.before.Motion:
		return png, unlisted, nil
	}
	return png, doubtOf(ctx, j.old, j.before, p, png), ctx.Err()
}

// doubtOf says why an image of a listed layer may be somebody's work.
func doubtOf(ctx context.Context, layer *atlasformat.Layer, record provenance.Record, p provenance.Part, png []byte) store.Doubt {
	if _, err := provenance.Of(layer); err != nil {
		return unknown
	}
	switch standing := record.Judge(ctx, layer, p, png); {
	case standing == provenance.Retouched:
		return retouched
	case standing != provenance.Damaged && layer.Extra(provenance.Field) == nil:
		return handMade
	}
	return store.Own
}

func (s *saving) writePicture(j *job, name string, p picture, doubt store.Doubt) error {
	png := p.png
	if j.record.Paths != nil {
		png = bakestamp.Add(png, p.digest)
	}
	write := func() error { return s.change.Write(name, png, doubt) }
	if j.old == nil || j.old.Extra(provenance.Field) != nil {
		return write()
	}
	// With no record, the old manifest cannot tell the new image from its own, so it must never meet it.
	s.afterManifest = append(s.afterManifest, write)
	return s.change.Remove(name)
}

func (s *saving) removeVectors(ctx context.Context, j *job) error {
	id := j.old.ComponentID
	_, doubt, err := s.examine(ctx, j, provenance.Vectors)
	if err != nil {
		return err
	}
	s.afterManifest = append(s.afterManifest, func() error { return s.change.Remove(s.image(id, provenance.Vectors)) })
	return s.change.Guard.Check(s.path(id, provenance.Vectors), doubt)
}
