// Package benchart finds the art that benchmarks run on: the corpus, or else the samples.
package benchart

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// Art is a folder that is laid out as the corpus is, with atlases, flipbooks and sprites.
type Art struct {
	Dir  string
	Real bool // it is the corpus, so recorded peers and goals apply
}

// SampleSprites is the one set of loose sprites that the samples give.
const SampleSprites = "samples"

// Find says so if it takes the samples. It then lays them out afresh in build/bench-art.
func Find() (Art, error) {
	dir, err := corpus.Dir()
	if err == nil || os.Getenv("VFXATLAS_CORPUS") != "" {
		return Art{dir, true}, err
	}
	fmt.Println("There is no corpus of real art, so this runs on the samples. Goals and recorded peers do not apply.")
	root, err := corpus.ModuleRoot()
	if err != nil {
		return Art{}, err
	}
	files, err := samples()
	dir = filepath.Join(root, "build", "bench-art")
	if err == nil {
		err = errors.Join(os.RemoveAll(dir), os.CopyFS(dir, files))
	}
	return Art{dir, false}, err
}

// Flipbook is a sheet in the folder "flipbooks".
type Flipbook struct {
	File                   string
	Cols, Rows, UsedFrames int
	HasAlpha               bool // without it, the art is additive
}

type grids struct{ Sheets []Flipbook }

// Flipbooks lists them all.
func (a Art) Flipbooks() ([]Flipbook, error) {
	var list grids
	err := a.ReadJSON("flipbooks/grids.json", &list)
	return list.Sheets, err
}

// ReadJSON decodes a file, whose path is from the art's folder.
func (a Art) ReadJSON(file string, into any) error {
	text, err := os.ReadFile(filepath.Join(a.Dir, file))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// ReadPNG returns the content and the pixels of a file, whose path is from the art's folder.
func (a Art) ReadPNG(file string) (PNG, error) {
	data, err := os.ReadFile(filepath.Join(a.Dir, file))
	if err != nil {
		return PNG{}, err
	}
	m, err := Decode(data)
	if err != nil {
		return PNG{}, fmt.Errorf("%s: %w", file, err)
	}
	return PNG{file, data, m}, nil
}

// PNG is a file of the art.
type PNG struct {
	Name  string
	Data  []byte
	Image *image.NRGBA
}

// Sprites reads one set of loose sprites, in order of name.
func (a Art) Sprites(set string) (all []PNG, err error) {
	err = fs.WalkDir(os.DirFS(a.Dir), "sprites/"+set, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".png" {
			return err
		}
		file, err := a.ReadPNG(name)
		all = append(all, file)
		return err
	})
	return all, err
}

// Decode is png.Decode with straight RGBA8 as the result, whatever the file holds.
func Decode(file []byte) (*image.NRGBA, error) {
	m, err := png.Decode(bytes.NewReader(file))
	if straight, ok := m.(*image.NRGBA); ok || err != nil {
		return straight, err
	}
	return &image.NRGBA{Pix: fixture.Pixels(m), Stride: 4 * m.Bounds().Dx(), Rect: m.Bounds()}, nil
}

func samples() (fstest.MapFS, error) {
	files, list := fstest.MapFS{}, grids{}
	manifests, _ := fs.Glob(atlas.FS, "*"+atlasformat.Suffix) // which fails only for a bad pattern
	for _, name := range manifests {
		text, _ := atlas.FS.ReadFile(name)
		m, err := atlasformat.Parse(text)
		if err != nil {
			return nil, err
		}
		for i := range m.Layers {
			l := &m.Layers[i]
			l.MotionRange = 0 // the peers would not load the vectors
			if err := addSheet(files, m.Category, l); err != nil {
				return nil, err
			}
			list.Sheets = append(list.Sheets, Flipbook{l.ComponentID + ".png", l.GridCols, l.GridRows, l.FrameCount, true})
		}
		if text, err = m.Marshal(); err != nil {
			return nil, err
		}
		files["atlases/"+name] = &fstest.MapFile{Data: text}
	}
	text, err := json.Marshal(list)
	files["flipbooks/grids.json"] = &fstest.MapFile{Data: text}
	return files, err
}

// addSheet adds a layer's image to its atlas and to the flipbooks, and its frames to the sprites.
func addSheet(files fstest.MapFS, category string, l *atlasformat.Layer) error {
	name := l.ComponentID + ".png"
	data, err := atlas.FS.ReadFile(category + "/" + name)
	if err != nil {
		return err
	}
	files["atlases/"+category+"/"+name], files["flipbooks/"+name] = &fstest.MapFile{Data: data}, &fstest.MapFile{Data: data}
	sheet, err := Decode(data)
	for i := 0; i < l.FrameCount && err == nil; i++ {
		cell := image.Rect(0, 0, l.TileSize, l.TileSize).Add(image.Pt(i%l.GridCols, i/l.GridCols).Mul(l.TileSize))
		frame := fmt.Sprintf("sprites/%s/%s%02d.png", SampleSprites, l.ComponentID, i)
		files[frame] = &fstest.MapFile{Data: fixture.PNG(sheet.SubImage(cell))}
	}
	return err
}
