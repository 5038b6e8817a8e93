package bake

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// eachEffectsFile visits those in the root. One that cannot be read might play the layer, and so is an error.
func (t *transfer) eachEffectsFile(visit func(name string, file *effectfile.File) error) error {
	for _, name := range catalog.EffectsIn(os.DirFS(t.root)) {
		data, err := t.change.Read(name, guarded.Metadata)
		var file *effectfile.File
		if err == nil {
			file, err = effectfile.Parse(filepath.Join(t.root, name), data)
		}
		if err != nil {
			return advice.Errorf("an effects file that may play %s cannot be read; mend it, or move it away\n%w", t.from, err)
		}
		if err := visit(name, file); err != nil {
			return err
		}
	}
	return nil
}

func (t *transfer) refuseIfPlayed() error {
	var players []string
	if err := t.eachEffectsFile(func(name string, file *effectfile.File) error {
		for _, effect := range file.Effects {
			if effect.Plays(t.from.String()) {
				players = append(players, catalog.Effects{Name: name}.Set()+"/"+effect.ID)
			}
		}
		return nil
	}); err != nil || players == nil {
		return err
	}
	loss := store.Loss{File: t.from.String(), Doubt: store.Doubt("is played by " + wording.FirstFew(players))}
	return advice.Errorf("%w; take it out of those effects first, or give %s", loss, setting.Force)
}

func (t *transfer) redirectEffects() error {
	return t.eachEffectsFile(func(name string, file *effectfile.File) error {
		if file.Redirect(t.from.String(), t.to.String()) {
			return t.change.Write(name, file.Marshal(), store.Own)
		}
		return nil
	})
}

// noticeEffects names the effects that cannot play the layer as it now is.
func (r *Result) noticeEffects(ctx context.Context, root string) {
	fsys, clip := os.DirFS(root), (&atlasformat.Manifest{Layers: []atlasformat.Layer{r.Layer}}).Clips()[0]
	for _, name := range catalog.EffectsIn(fsys) {
		f := catalog.Effects{Source: loader.FS(fsys), Name: name}
		file, err := f.Read(ctx)
		for i := 0; err == nil && i < len(file.Effects); i++ {
			if slices.ContainsFunc(file.Effects[i].Emitters, func(e effectfile.Emitter) bool { return e.Clip == r.Category+"/"+clip.ID && e.NeedsLife(&clip) }) {
				r.Notices.add("%s cannot be loaded now, since %s plays this clip to an end that it no longer has; give that emitter a life", name, file.Effects[i].ID)
			}
		}
	}
}
