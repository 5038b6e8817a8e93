package loader

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Load reads <category>.manifest.json and its images from src.
//
// A bad or missing image fails the load with a [*LayerError], unless [Partial]
// is given. An invalid manifest gives an [*atlasformat.Error]. Cancelling ctx
// gives its error, once every worker has stopped.
func Load(ctx context.Context, src Source, category string, opts ...Option) (*Atlas, error) {
	name, err := manifestName(category)
	if err != nil {
		return nil, err
	}
	return once(ctx, load, src, name, newOptions(parseManifest, opts))
}

// LoadFile is like [Load] for a file of any name, given as a path within src
// with forward slashes. Its content says what it is: a manifest; a sheet's
// metadata in any format that package sheet reads; or a PNG, which becomes a
// clip of one frame. A sheet's pages are PNG unless [PageFormat] allows more.
func LoadFile(ctx context.Context, src Source, name string, opts ...Option) (*Atlas, error) {
	return once(ctx, load, src, name, newOptions(parseAny, opts))
}

// reading is how far an atlas is read: describe or load.
type reading func(ctx context.Context, src Source, name string, o options) (*Atlas, error)

// once reads an atlas, and then lets go of the source's connections.
func once(ctx context.Context, read reading, src Source, name string, o options) (*Atlas, error) {
	if err := checkArguments(src, name); err != nil {
		return nil, err
	}
	defer release(src)
	return read(ctx, src, name, o)
}

func manifestName(category string) (string, error) {
	if !atlasformat.ValidName(category) {
		return "", fmt.Errorf("category %q is not a plain name; give one without slashes, and put the folder in the Source", category)
	}
	return category + atlasformat.Suffix, nil
}

func checkArguments(src Source, name string) error {
	if src == nil {
		return fmt.Errorf("%s: the Source is nil; use loader.FS or loader.HTTP", name)
	}
	if !fs.ValidPath(name) || name == "." || strings.Contains(name, `\`) {
		return fmt.Errorf("%q is not a path within the source; use forward slashes and no \"..\", and put the root in the Source", name)
	}
	return nil
}

func load(ctx context.Context, src Source, name string, o options) (*Atlas, error) {
	recorded, checkUnchanged := recording(src)
	atlas, err := describe(ctx, recorded, name, o)
	if err == nil && o.pageByPage {
		err = atlas.leaveForLater(src, o)
		o.progress = func(int, int) {} // it tells of the pages, when they come
	} else if err == nil {
		err = fetchLayers(ctx, src, atlas, o)
	}
	if err == nil && atlas.Motion != nil {
		err = fetchMotion(ctx, src, atlas, o)
	}
	if err == nil {
		err = checkUnchanged(atlas)
	}
	return outcome(ctx, name, atlas, err)
}

// outcome reports a cancellation as itself, whatever error it caused further down.
func outcome(ctx context.Context, name string, atlas *Atlas, err error) (*Atlas, error) {
	if ctx.Err() != nil {
		return nil, advice.Errorf("%s: %w", name, ctx.Err())
	}
	if err != nil {
		return nil, err
	}
	return atlas, nil
}
