package bake

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
)

// recordField is the layer's field that holds its record.
const recordField = "bakedFrom"

// record is what a layer was baked from, and the options that shaped its pixels.
// Tuning is not repeated here, so the layer's own fields can be edited freely.
type record struct {
	Paths     []string `json:"paths"` // from the root, with forward slashes
	SHA256    string   `json:"sha256"`
	Grid      string   `json:"grid,omitempty"`
	GridFound bool     `json:"gridFound,omitempty"`
	Sheet     bool     `json:"sheet,omitempty"` // whether Grid cut the source, or only laid frames out
	Frames    int      `json:"frames,omitempty"`
	Tile      int      `json:"tile,omitempty"`
	Crop      bool     `json:"crop,omitempty"`
	Smallest  bool     `json:"smallest,omitempty"`
	// Timing is a digest of a GIF's own timing, which tells it from the artist's.
	Timing string `json:"timing,omitempty"`
	Canvas box    `json:"canvas"` // where a whole source frame lies in the tile
	// Size is that of a sheet. Count is how many frames were drawn, which tells
	// them from a frameCount that the artist set.
	Size  [2]int `json:"size,omitzero"`
	Count int    `json:"count,omitempty"`
	// Digests of the options as they were baked, and of the image that came of them.
	Options string `json:"options,omitempty"`
	Image   string `json:"image,omitempty"`
}

func digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, values...)))
}

func (r record) options() string {
	return digest(r.Grid, r.Sheet, r.Frames, r.Tile, r.Crop, r.Smallest)
}

// box is x, y, width and height in tile pixels.
type box [4]float64

// recordOf returns a layer's record, which is zero if it has none.
func recordOf(layer *atlasformat.Layer) (r record, err error) {
	data := layer.Extra(recordField)
	if data == nil {
		return r, nil
	}
	if err = json.Unmarshal(data, &r); err == nil {
		options := Request{Root: ".", Category: "any", ID: "any", Tile: r.Tile, Grid: assets.Grid{Frames: r.Frames}}
		if r.Grid != "" {
			err = options.Grid.Set(r.Grid)
		}
		err = cmp.Or(err, options.Check())
	}
	if err != nil {
		return record{}, fmt.Errorf("layer %q: %s cannot be read (%w); bake the layer again", layer.ComponentID, recordField, err)
	}
	return r, nil
}

// store gives the layer the record, or none if r names no source.
func (r record) store(layer *atlasformat.Layer) error {
	if r.Paths == nil {
		return layer.SetExtra(recordField, nil)
	}
	if old, _ := recordOf(layer); reflect.DeepEqual(old, r) {
		return nil // however a formatter has spaced it
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	return layer.SetExtra(recordField, data.Bytes())
}

func (r record) grid() (g assets.Grid) {
	_ = g.Set(r.Grid) // recordOf has checked it, and no text leaves g zero
	return g
}

// resolve returns dir without links, where ".." means what it does to the system.
func resolve(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// sources returns the recorded paths as they can be opened.
func (r record) sources(root string) (sources []string, err error) {
	root, err = resolve(root)
	for _, path := range r.Paths {
		if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
			path = filepath.Join(root, path)
		}
		sources = append(sources, path)
	}
	return sources, err
}

func relativePaths(root string, sources []string) (paths []string, err error) {
	if root, err = resolve(root); err != nil {
		return nil, err
	}
	for _, source := range sources {
		source = filepath.Clean(source)
		dir, err := resolve(filepath.Dir(source))
		if err != nil {
			return nil, err
		}
		path := filepath.Join(dir, filepath.Base(source))
		if relative, err := filepath.Rel(root, path); err == nil { // there is none to another drive
			path = relative
		}
		paths = append(paths, filepath.ToSlash(path))
	}
	slices.SortFunc(paths, art.Compare)
	return paths, nil
}

// recall starts from the layer as it is, and keeps the options that are left out.
func (j *job) recall(context.Context) (err error) {
	j.layer = atlasformat.Layer{ComponentID: j.ID, LayerIndex: j.atlas.freeIndex(), LoopMode: atlasformat.OneShot}
	if i := j.atlas.find(j.ID); i >= 0 {
		old := j.atlas.Layers[i]
		j.old, j.layer = &old, old
		if j.before, err = recordOf(&old); err != nil {
			j.result.notice("the layer's %s could not be read, so the options in it are not kept", recordField)
		}
	} else if name := imageName(j.Category, j.ID); notOnWindows.MatchString(name) {
		j.result.notice("Windows cannot hold a file called %s, so a checkout there will fail; remove the layer, and bake it under another name", name)
	}
	for _, l := range j.atlas.Layers {
		if l.ComponentID != j.ID && strings.EqualFold(l.ComponentID, j.ID) {
			return fmt.Errorf("%s: id %q differs from %q only in letter case; use that spelling or another id", j.atlas.file, j.ID, l.ComponentID)
		}
	}
	j.record = record{
		SHA256: j.art.Hash, Tile: max(cmp.Or(j.Tile, j.before.Tile), 0),
		Crop: *cmp.Or(j.Crop, &j.before.Crop), Smallest: *cmp.Or(j.Smallest, &j.before.Smallest),
	}
	if j.art.Files != nil {
		j.record.Paths, err = relativePaths(j.Root, j.Sources)
	}
	return err
}

// sameSource reports whether the art is the layer's own, perhaps edited or moved.
func (j *job) sameSource() bool {
	return j.before.Paths != nil && (j.before.SHA256 == j.record.SHA256 || slices.Equal(j.before.Paths, j.record.Paths))
}
