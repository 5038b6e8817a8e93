package compact

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

var ownFolder = advice.Textf("give %s a folder of its own", setting.Output)

// output is the folder that is written to.
type output struct {
	root   string
	ledger ledger
}

// earlier is what the output holds under a category's name.
type earlier struct {
	doubt store.Doubt
	pages []string // those that its manifest lists, and that compact wrote
}

// examine takes what reading a category's manifest gave.
func (o output) examine(category string, data []byte, err error) (earlier, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return earlier{}, nil
	} else if err != nil {
		return earlier{}, err
	}
	m, _ := guarded.ParseManifest(category+atlasformat.Suffix, data)
	if m == nil || m.Format != atlasformat.Packed {
		return earlier{doubt: store.Doubt("is not a valid " + atlasformat.Packed + " manifest, so it may be someone's source")}, nil
	}
	listed := pagesOf(m)
	written, known := o.ledger[category]
	if known && written.Manifest == manifestDigest(data) {
		return earlier{pages: slices.DeleteFunc(listed, func(name string) bool { return o.retouched(name, written.Pixels[name]) })}, nil
	}
	e := earlier{pages: slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !o.namedByContent(category, name) })}
	if len(e.pages) < len(listed) {
		e.doubt = "was not written by compact"
	} else if known {
		e.doubt = "has been edited since compact wrote it"
	}
	return e, nil
}

// retouched reports whether a page is a picture, and another than it was. One that is damaged holds nobody's work.
func (o output) retouched(name, pixels string) bool {
	data, whole := readPage(o.root, name)
	if whole || pixels == "" {
		return false
	}
	m, err := imagefile.Decode(context.Background(), name, data)
	return err == nil && provenance.PixelDigest(m) != pixels
}

// namedByContent tells a page of compact's from a file whose name only looks like one.
func (o output) namedByContent(category, name string) bool {
	hash := pagename.HashIn(path.Base(name))
	if hash == "" || path.Dir(name) != category {
		return false
	}
	data, err := guarded.Image.File(filepath.Join(o.root, name))
	return errors.Is(err, fs.ErrNotExist) || err == nil && pagename.Hash(data) == hash
}

// checkEarly finds most of what would stop a write, before the long encode.
func checkEarly(ctx context.Context, entries []catalog.Entry, root string, force bool) error {
	if err := store.Settle(ctx, root); err != nil {
		return err
	}
	o, guard := output{root, readLedger(root)}, store.Guard{Force: force, Elsewhere: ownFolder}
	for _, entry := range entries {
		sources, _ := entry.Art()
		if entry.Dir != "" {
			sources = append(sources, filepath.Join(entry.Dir, entry.Name))
		}
		guard.Inputs = append(guard.Inputs, sources...)
	}
	for _, entry := range entries {
		file := filepath.Join(root, entry.Category()+atlasformat.Suffix)
		data, err := guarded.Manifest.File(file)
		e, err := o.examine(entry.Category(), data, err)
		if err == nil {
			err = guard.Check(file, e.doubt)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o output) stage(change *store.Change, j *job) error {
	category, manifest := j.source.Category, j.files[len(j.files)-1]
	data, err := change.Read(manifest.name, guarded.Manifest)
	e, err := o.examine(category, data, err)
	if err != nil {
		return err
	}
	for _, page := range j.files[:len(j.files)-1] {
		doubt := store.Doubt("is not as compact wrote it")
		if slices.Contains(e.pages, page.name) {
			doubt = store.Own // and damaged since
		}
		if err := change.Write(page.name, page.data, doubt); err != nil {
			return err
		}
	}
	if err := change.Write(manifest.name, manifest.data, e.doubt); err != nil {
		return err
	}
	written := j.record
	written.Search = j.memo.used
	if j.entry.Dir != "" {
		written.Source = sourceDigest(o.root, filepath.Join(j.entry.Dir, j.entry.Name))
	}
	o.ledger[category] = written
	return tidy(change, e.pages)
}

// removeGone removes what was made from a manifest or an effects file that has since left that folder, or lost all its clips.
func (o output) removeGone(change *store.Change, dir string, staged []string) (notices []advice.Text, err error) {
	for _, category := range slices.Sorted(maps.Keys(o.ledger)) {
		name, isEffects := strings.CutPrefix(category, effectsKey)
		examine, with := o.examineEffects, ""
		if !isEffects {
			name, with = category+atlasformat.Suffix, " and its pages"
			examine = func(_ string, data []byte, err error) (earlier, error) { return o.examine(category, data, err) }
		}
		source := filepath.Join(dir, name)
		_, err := os.Lstat(source)
		emptied := !slices.Contains(staged, name) && isEmpty(source)
		if !errors.Is(err, fs.ErrNotExist) && !emptied || o.ledger[category].Source != sourceDigest(o.root, source) {
			continue
		}
		data, unread := change.Read(name, guarded.Manifest)
		e, err := examine(name, data, unread)
		switch file := filepath.Join(o.root, name); {
		case err != nil:
			return nil, err
		case e.doubt != store.Own:
			notices = append(notices, advice.Textf("%s is gone, but %s %s, so it stays; delete it if nothing uses it", source, file, e.doubt))
			continue
		case unread == nil:
			notices = append(notices, advice.Textf("removed %s%s, since %s is gone or empty", file, with, source))
		}
		delete(o.ledger, category)
		if err := tidy(change, append([]string{name}, e.pages...)); err != nil {
			return nil, err
		}
	}
	return notices, nil
}

// tidy removes files, but for any that has become a clip's source.
func tidy(change *store.Change, names []string) error {
	for _, name := range names {
		if err := change.Remove(name); err != nil && !errors.Is(err, store.ErrSource) {
			return err
		}
	}
	return nil
}
