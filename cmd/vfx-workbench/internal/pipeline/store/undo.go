package store

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Log holds, in memory, what some changes to one folder replaced, so that they can be taken back.
type Log struct{ revisions []revision }

// revision is a file before and after. It is nil where it was missing.
type revision struct {
	name          string
	before, after []byte
}

type logKey struct{}

// Logging returns a context under which every change that is committed goes into the log.
func Logging(ctx context.Context, log *Log) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}

func (c *Change) note(name, file string, after []byte) {
	if c.log == nil {
		return
	}
	before, _ := guarded.Image.File(file) // one that cannot be read cannot be replaced either
	c.revised = slices.DeleteFunc(c.revised, func(r revision) bool { return r.name == name })
	if !bytes.Equal(before, after) {
		c.revised = append(c.revised, revision{name, before, after})
	}
}

// Join adds the changes of a later log.
func (l *Log) Join(later *Log) {
	for _, r := range later.revisions {
		if i := slices.IndexFunc(l.revisions, func(earlier revision) bool { return earlier.name == r.name && bytes.Equal(earlier.after, r.before) }); i >= 0 {
			r.before = l.revisions[i].before
			l.revisions = slices.Delete(l.revisions, i, i+1)
		}
		l.revisions = append(l.revisions, r)
	}
}

// Added returns the names of the files that the changes made, and that [Log.Revert] would remove.
func (l *Log) Added() (names []string) {
	for _, r := range l.revisions {
		if r.before == nil {
			names = append(names, r.name)
		}
	}
	return names
}

// Changed reports whether the changes wrote a file of that name.
func (l *Log) Changed(name string) bool {
	return slices.ContainsFunc(l.revisions, func(r revision) bool { return r.name == name })
}

// Bytes returns the memory that the log holds, which is 0 if nothing was changed.
func (l *Log) Bytes() (n int) {
	for _, r := range l.revisions {
		n += len(r.before) + len(r.after)
	}
	return n
}

// Revert takes the changes back, and returns the log of that, by which they can be made again. What has been
// saved to a JSON file since is kept. If that clashes, or another file has changed, nothing is written.
func (l *Log) Revert(ctx context.Context, root string) (*Log, error) {
	redo := new(Log)
	change, err := Begin(Logging(ctx, redo), root, Guard{})
	if err != nil {
		return nil, err
	}
	defer change.Close()
	for _, r := range slices.Backward(l.revisions) {
		now, err := change.Read(r.name, guarded.Image)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		data, ok := r.reverted(now)
		switch {
		case !ok:
			err = advice.Errorf("%s has been changed since, and that would be lost", filepath.Join(root, r.name))
		case data == nil:
			err = change.Remove(r.name)
		default:
			err = change.Write(r.name, data, Own)
		}
		if err != nil {
			return nil, err
		}
	}
	_, err = change.Commit(ctx)
	return redo, err
}

func (r revision) reverted(now []byte) ([]byte, bool) {
	if bytes.Equal(now, r.after) {
		return r.before, true
	}
	var texts [3]jsondoc.Value
	for i, data := range [][]byte{r.after, r.before, now} {
		var err error
		if texts[i], err = jsondoc.Parse(data, atlasformat.Limits{}.WithDefaults().Depth); err != nil || !strings.HasSuffix(r.name, ".json") {
			return nil, false
		}
	}
	merged, clashes := jsondoc.Merge(texts[0], texts[1], texts[2], "componentId", "name", "clip")
	data := []byte(string(merged) + jsondoc.StyleOf(merged).LineEnd())
	if strings.HasSuffix(r.name, atlasformat.Suffix) {
		_, err := guarded.ParseManifest(r.name, data) // a later clip may have taken the slice
		return data, err == nil && clashes == nil
	}
	return data, clashes == nil
}
