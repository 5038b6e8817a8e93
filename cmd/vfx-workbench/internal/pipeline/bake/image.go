package bake

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
)

func imageName(category, id string) string { return category + "/" + id + ".png" }

func imageFile(root, category, id string) string { return filepath.Join(root, imageName(category, id)) }

func readImage(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > limits.FileBytes:
		return nil, fmt.Errorf("it is not a regular file of at most %d MiB", limits.FileBytes>>20)
	}
	return os.ReadFile(file)
}

// imageDigest ties a PNG to the grid that its layer reads it by.
func imageDigest(l *atlasformat.Layer, png []byte) string {
	return digest(sha256.Sum256(png), l.TileSize, l.GridCols, l.GridRows)
}

// asBaked reports whether a layer's image is the one that its record describes.
func asBaked(root, category string, l *atlasformat.Layer) bool {
	r, _ := recordOf(l)
	if r.Image == "" {
		return false
	}
	png, err := readImage(imageFile(root, category, l.ComponentID))
	return err == nil && imageDigest(l, png) == r.Image
}

// loadImage returns why the loader would refuse a grid layer's image.
func loadImage(ctx context.Context, root, category string, l *atlasformat.Layer) error {
	if asBaked(root, category, l) {
		return nil
	}
	file := imageFile(root, category, l.ComponentID)
	png, err := readImage(file)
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
			r.notice("the atlas cannot be used yet, since %v; bake %s again, or remove it", err, l.ComponentID)
		}
	}
}
