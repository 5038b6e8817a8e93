// Package pngpeer loads a grid atlas as a game would with image/png.
package pngpeer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Load is loader.Load over image/png: as many workers, largest image first.
func Load(root fs.FS, category string, prepared bool) ([][]byte, error) {
	data, err := fs.ReadFile(root, category+atlasformat.Suffix)
	if err != nil {
		return nil, err
	}
	manifest, err := atlasformat.Parse(data)
	if err != nil {
		return nil, err
	}
	var order, areas []int
	for i, l := range manifest.Layers {
		order, areas = append(order, i), append(areas, l.TileSize*l.TileSize*l.GridCols*l.GridRows)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(areas[j], areas[i]) })
	queue := make(chan int, len(order))
	for _, i := range order {
		queue <- i
	}
	close(queue)

	images := make([][]byte, len(order))
	var group errgroup.Group
	for range max(runtime.GOMAXPROCS(0), 4) {
		group.Go(func() (err error) {
			for i := range queue {
				if images[i], err = decode(root, category+"/"+manifest.Layers[i].ComponentID+".png"); err != nil {
					return err
				}
				if prepared && manifest.Layers[i].Alpha == atlasformat.Straight {
					premultiply(images[i])
				}
			}
			return nil
		})
	}
	return images, group.Wait()
}

// premultiply is the loop that a game would write. It finds no frame bounds.
func premultiply(pixels []byte) {
	for p := pixels; len(p) >= 4; p = p[4:] {
		switch alpha := uint32(p[3]); alpha {
		case 0:
			p[0], p[1], p[2] = 0, 0, 0
		case 255:
		default:
			p[0], p[1], p[2] = byte((uint32(p[0])*alpha+127)/255), byte((uint32(p[1])*alpha+127)/255), byte((uint32(p[2])*alpha+127)/255)
		}
	}
}

// decode returns a file's pixels as RGBA8, copying only those with a palette.
func decode(root fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(root, name)
	if err != nil {
		return nil, err
	}
	m, err := png.Decode(bytes.NewReader(data))
	switch m := m.(type) {
	case nil:
		return nil, err
	case *image.NRGBA:
		return m.Pix, nil
	case *image.RGBA: // opaque
		return m.Pix, nil
	case *image.Paletted:
		var palette [256][4]byte
		for i, entry := range m.Palette {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			palette[i] = [4]byte{c.R, c.G, c.B, c.A}
		}
		pixels := make([]byte, 4*len(m.Pix))
		for i, index := range m.Pix {
			*(*[4]byte)(pixels[4*i:]) = palette[index]
		}
		return pixels, nil
	}
	return nil, fmt.Errorf("%s decodes to %T, which this benchmark does not convert", name, m)
}
