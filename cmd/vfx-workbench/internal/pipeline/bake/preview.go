package bake

import (
	"context"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Preview does all that [Bake] would, but takes no lock and writes nothing. The root need not
// exist. The atlas has just that layer, and its images are never encoded.
func Preview(ctx context.Context, req Request) (*loader.Atlas, *Result, error) {
	if err := req.resolve(); err != nil {
		return nil, nil, err
	}
	c, err := readCategory(req.Root, req.Category)
	if err != nil {
		return nil, nil, err
	}
	req.preview = true
	d, err := c.draw(ctx, req)
	if err == nil {
		err = d.record.Store(&d.layer)
	}
	if err != nil {
		return nil, nil, err
	}
	alone := d.layer
	alone.LayerIndex = 0
	if _, err := c.marshalAlone(&alone); err != nil {
		return nil, nil, err
	}
	m := &atlasformat.Manifest{Category: c.Category, Format: c.Format, Layers: []atlasformat.Layer{alone}}
	atlasOf := func(part provenance.Part, sheet texel.Image) *loader.Atlas {
		return &loader.Atlas{Category: req.Category, File: c.fileName(), Manifest: m, Layers: []loader.Layer{{
			File: c.name + "/" + d.ID + part.Suffix(), Pixels: sheet.Pix,
			TileSize: sheet.Width / alone.GridCols, GridCols: alone.GridCols, GridRows: alone.GridRows,
		}}}
	}
	atlas := atlasOf(provenance.Frames, d.sheet)
	atlas.Clips = m.Clips()
	if alone.HasMotion() {
		atlas.Motion = atlasOf(provenance.Vectors, d.vectors)
	}
	return atlas, d.result(), nil
}
