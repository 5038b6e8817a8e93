package bake

import (
	"context"
	"path/filepath"
	"testing/fstest"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Preview does all that [Bake] would, but takes no lock and writes nothing. The root need not
// exist. The source holds an atlas of the result's category, with just that layer.
func Preview(ctx context.Context, req Request) (loader.Source, *Result, error) {
	if err := req.resolve(); err != nil {
		return nil, nil, err
	}
	c := &category{file: filepath.Join(req.Root, req.Category+atlasformat.Suffix)}
	if err := c.read(req.Category); err != nil {
		return nil, nil, err
	}
	req.ID, req.preview = c.spell(req.ID), true
	sequence, err := openArt(ctx, req)
	if err != nil {
		return nil, nil, err
	}
	defer sequence.Close()
	d, err := c.draw(ctx, req, sequence)
	if err == nil {
		err = d.record.Store(&d.layer)
	}
	if err != nil {
		return nil, nil, err
	}
	alone := d.layer
	alone.LayerIndex = 0
	manifest, err := c.marshalAlone(alone)
	if err != nil {
		return nil, nil, err
	}
	files := fstest.MapFS{req.Category + atlasformat.Suffix: {Data: manifest}}
	for stem, png := range d.images() {
		files[imageName(req.Category, stem)] = &fstest.MapFile{Data: png}
	}
	return loader.FS(files), d.result(), nil
}
