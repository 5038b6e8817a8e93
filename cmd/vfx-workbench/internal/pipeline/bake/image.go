package bake

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
)

func imageName(category, id string) string { return category + "/" + id + ".png" }

// storedImage is imageName in the Unicode normalization that the disk has, where it has one.
func storedImage(root, category, id string) string {
	file := provenance.OnDisk(filepath.Join(root, imageName(category, id)))
	return filepath.Base(filepath.Dir(file)) + "/" + filepath.Base(file)
}

func imageFile(root, category, id string) string {
	return filepath.Join(root, storedImage(root, category, id))
}

// imageSize returns the size of a PNG, or zero if there is none.
func imageSize(file string) image.Point {
	png, _ := guarded.Image.File(file)
	header, err := pngdec.ReadHeader(png)
	if err != nil {
		return image.Point{}
	}
	return image.Pt(header.Width, header.Height)
}

// asBaked reports whether a layer's image is the one that its record describes.
func asBaked(root, category string, l *atlasformat.Layer) bool {
	r, _ := provenance.Of(l)
	if r.Image == "" {
		return false
	}
	png, err := guarded.Image.File(imageFile(root, category, l.ComponentID))
	return err == nil && provenance.ImageDigest(l, png) == r.Image
}

// loadImage returns why the loader would refuse a grid layer's image.
func loadImage(ctx context.Context, root, category string, l *atlasformat.Layer) error {
	if asBaked(root, category, l) {
		return nil
	}
	file := imageFile(root, category, l.ComponentID)
	png, err := guarded.Image.File(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist // without the file's name again
	}
	var header pngdec.Header
	if err == nil {
		header, err = pngdec.ReadHeader(png)
	}
	width, height := l.GridCols*l.TileSize, l.GridRows*l.TileSize
	if err == nil && (header.Width != width || header.Height != height) {
		err = fmt.Errorf("it is %dx%d px, but its layer needs %dx%d", header.Width, header.Height, width, height)
	}
	if err == nil {
		err = pngdec.Decode(ctx, make([]byte, 4*width*height), png)
	}
	if err != nil {
		return fmt.Errorf("%s does not load (%w)", file, err)
	}
	return nil
}

// noticeBroken names the layers, other than the result's, that keep its category from loading.
func (r *Result) noticeBroken(ctx context.Context, root string, layers []atlasformat.Layer) {
	for _, l := range layers {
		if l.ComponentID == r.Layer.ComponentID {
			continue
		}
		if err := loadImage(ctx, root, r.Category, &l); err != nil && ctx.Err() == nil {
			r.Notices.add("the atlas cannot be used yet, since %v; bake %s again, or remove it", err, l.ComponentID)
		}
	}
}
