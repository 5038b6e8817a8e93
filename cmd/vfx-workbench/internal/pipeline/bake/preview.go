package bake

import (
	"context"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Preview does all that [Bake] would, but takes no lock and writes nothing. The root need not
// exist. The atlas has just that layer, and its images are never encoded.
func Preview(ctx context.Context, req Request) (*loader.Atlas, *Result, error) {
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
	if _, err := c.marshalAlone(alone); err != nil {
		return nil, nil, err
	}
	m := &atlasformat.Manifest{Category: c.Category, Format: c.Format, Layers: []atlasformat.Layer{alone}}
	atlasOf := func(stem string, sheet texel.Image) *loader.Atlas {
		return &loader.Atlas{Category: req.Category, File: filepath.Base(c.file), Manifest: m, Layers: []loader.Layer{{
			File: imageName(req.Category, stem), Pixels: sheet.Pix,
			TileSize: sheet.Width / alone.GridCols, GridCols: alone.GridCols, GridRows: alone.GridRows,
		}}}
	}
	atlas := atlasOf(d.ID, d.sheet)
	atlas.Clips = m.Clips()
	if alone.HasMotion() {
		atlas.Motion = atlasOf(motionStem(d.ID), d.vectors)
	}
	return atlas, d.result(), nil
}
