package bake

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
)

// imageName takes a file's stem, which for a layer's sheet is its id.
func imageName(category, stem string) string { return category + "/" + stem + ".png" }

// motionStem names the image of a layer's vectors.
func motionStem(id string) string { return id + strings.TrimSuffix(atlasformat.MotionSuffix, ".png") }

// stems names all of a layer's images.
func stems(l *atlasformat.Layer) []string {
	if l.HasMotion() {
		return []string{l.ComponentID, motionStem(l.ComponentID)}
	}
	return []string{l.ComponentID}
}

// storedImage is imageName in the Unicode normalization that the disk has, where it has one.
func storedImage(root, category, stem string) string {
	file := provenance.OnDisk(filepath.Join(root, imageName(category, stem)))
	return filepath.Base(filepath.Dir(file)) + "/" + filepath.Base(file)
}

func imageFile(root, category, stem string) string {
	return filepath.Join(root, storedImage(root, category, stem))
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

// notAsBaked returns the first of a layer's images that its record does not describe, or "".
func notAsBaked(root, category string, l *atlasformat.Layer) (file string) {
	r, _ := provenance.Of(l)
	for i, stem := range stems(l) {
		file = imageFile(root, category, stem)
		png, err := guarded.Image.File(file)
		if err != nil || i == 0 && provenance.ImageDigest(l, png) != r.Image || i == 1 && provenance.MotionDigest(l, png) != r.MotionImage {
			return file
		}
	}
	return ""
}

// loadImages returns why the loader would refuse a grid layer's images.
func loadImages(ctx context.Context, root, category string, l *atlasformat.Layer) error {
	if notAsBaked(root, category, l) == "" {
		return nil
	}
	tile := image.Pt(l.TileSize, l.TileSize)
	for _, stem := range stems(l) {
		if err := loadImage(ctx, imageFile(root, category, stem), l.GridCols*tile.X, l.GridRows*tile.Y); err != nil {
			return err
		}
		tile = atlasformat.MotionCanvas(tile)
	}
	return nil
}

func loadImage(ctx context.Context, file string, width, height int) error {
	png, err := guarded.Image.File(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist // without the file's name again
	}
	var header pngdec.Header
	if err == nil {
		header, err = pngdec.ReadHeader(png)
	}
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
		if err := loadImages(ctx, root, r.Category, &l); err != nil && ctx.Err() == nil {
			r.Notices.add("the atlas cannot be used yet, since %v; bake %s again, or remove it", err, l.ComponentID)
		}
	}
}
