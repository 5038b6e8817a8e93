package bake

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
)

// checkImage returns why the loader would refuse a file as part of a layer with that record.
func checkImage(ctx context.Context, l *atlasformat.Layer, p provenance.Part, png []byte, record string) error {
	header, err := pngdec.ReadHeader(png)
	if err != nil {
		return err
	}
	tile := image.Pt(l.TileSize, l.TileSize)
	if p == provenance.Vectors {
		tile = atlasformat.MotionCanvas(tile)
	}
	switch width, height := l.GridCols*tile.X, l.GridRows*tile.Y; {
	case bakestamp.Contradicts(png, record):
		return errors.New("it is from another bake than its manifest")
	case header.Width != width || header.Height != height:
		return fmt.Errorf("it is %dx%d px, but its layer needs %dx%d", header.Width, header.Height, width, height)
	}
	return pngdec.Check(ctx, png)
}

// readImages returns a layer's files, by part, or why one would not load.
func (c *category) readImages(ctx context.Context, l *atlasformat.Layer) (pngs [][]byte, err error) {
	for _, p := range provenance.Parts(l) {
		file := c.path(l.ComponentID, p)
		png, err := guarded.Image.File(file)
		if errors.Is(err, fs.ErrNotExist) {
			err = fs.ErrNotExist // without the file's name again
		} else if err == nil {
			err = checkImage(ctx, l, p, png, string(l.Extra(provenance.Field)))
		}
		if err != nil {
			return nil, advice.Errorf("%s does not load (%w)", file, err)
		}
		pngs = append(pngs, png)
	}
	return pngs, nil
}

// noticeBroken names the layers, other than the result's, that keep its category from loading.
func (r *Result) noticeBroken(ctx context.Context, c *category) {
	for i := range c.Layers {
		l := &c.Layers[i]
		if l.ComponentID == r.Layer.ComponentID {
			continue
		}
		if _, err := c.readImages(ctx, l); err != nil && ctx.Err() == nil {
			r.Notices.add("the atlas cannot be used yet, since %v; bake %s again, or remove it", err, l.ComponentID)
		}
	}
}
