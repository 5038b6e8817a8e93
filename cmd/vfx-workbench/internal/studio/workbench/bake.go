package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// BakeForm is the answer so far to [AskBake], beside the dialog's Path.
type BakeForm struct {
	Category, ID, Tile string
	// LoopMode is a place in the Words of that setting, or -1 to keep the layer's.
	LoopMode int
}

// Baking is the progress of a bake, in frames.
type Baking struct{ Done, Total int }

// canBake reports whether the selection is art that could be added to an atlas.
func (w *Workbench) canBake() bool {
	item := w.Selected()
	if item.Clip == nil || w.Baking != nil {
		return false
	}
	_, ok := item.Document.Entry.Art()
	return ok
}

// saveOrBake is Save, which for source art can only mean adding it to an atlas.
func (w *Workbench) saveOrBake() {
	if w.canBake() {
		w.askBake()
	} else {
		w.save(func() {})
	}
}

func (w *Workbench) askBake() {
	item := w.Selected()
	form := BakeForm{Category: cmp.Or(w.lastCategory, "impact"), ID: item.ID, LoopMode: -1}
	if _, edited := item.Document.edits[editKey{item.ID, LoopMode}]; edited {
		form.LoopMode = LoopMode.Chosen(item.Layer)
	}
	beside, _ := filepath.Abs(filepath.Join(filepath.Dir(filepath.Clean(w.Location)), "atlas"))
	w.Dialog = Dialog{Kind: AskBake, Path: cmp.Or(w.lastRoot, beside), Bake: form}
}

// Target names what accepting the dialog would write over.
func (d *Dialog) Target() string {
	if d.Kind == AskBake {
		return filepath.Join(d.Path, d.Bake.Category, d.Bake.ID)
	}
	return d.Path
}

func (w *Workbench) bake(dialog Dialog, root string) {
	item := w.Selected()
	request, err := bakeRequest(item, dialog.Bake, root)
	if err != nil {
		w.Dialog = dialog
		w.Complain(err)
		return
	}
	existing, err := guarded.ReadManifest(filepath.Join(root, request.Category+atlasformat.Suffix))
	if err == nil && layerByID(existing, request.ID) != nil && dialog.Replacing != dialog.Target() {
		dialog.Replacing = dialog.Target()
		w.Dialog = dialog
		return
	}

	w.Baking = &Baking{}
	request.Progress = func(done, total int) { w.post(func() { w.Baking = &Baking{done, total} }) }
	edited := maps.Clone(item.Document.edits)
	w.background(func() func() {
		result, err := bake.Bake(w.life, request)
		return func() {
			if w.Baking = nil; err != nil {
				if w.Dialog.Kind == NoDialog && w.Selected().Is(item) {
					w.Dialog = dialog // to be corrected
				}
				w.Complain(err)
				return
			}
			w.lastRoot, w.lastCategory, item.Document.kept = root, request.Category, edited
			w.say(fmt.Sprintf("Added %s/%s to %s. Texture memory: %s before, %s now.\n%s", request.Category, request.ID, root,
				bytesize.Format(result.MemoryBefore), bytesize.Format(result.MemoryAfter), strings.Join(Words.Texts(result.Notices), "\n")))
		}
	})
}

// bakeRequest passes on the grid and what was edited. The rest is left to the
// baker, so that baking again keeps the layer's tuning.
func bakeRequest(item Item, form BakeForm, root string) (bake.Request, error) {
	d := item.Document
	r := bake.Request{Root: root, Category: strings.TrimSpace(form.Category), ID: strings.TrimSpace(form.ID)}
	if root == "" || !atlasformat.ValidName(r.Category) || !atlasformat.ValidName(r.ID) {
		return r, errors.New("give an atlas folder, and a category and an id that have no slashes")
	}
	if tile := strings.TrimSpace(form.Tile); tile != "" {
		if r.Tile, _ = strconv.Atoi(tile); r.Tile < 1 {
			return r, fmt.Errorf("%q is no tile size; type pixels, such as 128, or leave it empty", tile)
		}
	}
	if r.Sources, _ = d.Entry.Art(); d.Bare() {
		grid := d.Entry.Grid
		r.Grid = art.Grid{Cols: max(grid.Cols, 1), Rows: max(grid.Rows, 1), Frames: grid.Frames}
		if r.Cut = grid.Options(); grid.Cols == 0 && grid.Size != (art.Size{}) {
			r.Grid.Cols, r.Grid.Rows = 0, 0 // the baker counts the cells, as the window did
		}
	}
	var edited atlasformat.Layer
	for key, value := range d.edits {
		if key.setting.set(&edited, value); key.setting == pivot {
			r.Pivot = &edited.Pivot
		}
	}
	r.FPS, r.Direction, r.Blend, r.Filter, r.Alpha = edited.FPS, edited.Direction, edited.Blend, edited.Filter, edited.Alpha
	if form.LoopMode >= 0 {
		r.LoopMode = atlasformat.LoopMode(LoopMode.Words[form.LoopMode])
	}
	return r, nil
}
