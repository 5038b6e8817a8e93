package catalog

import (
	"context"
	"math"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// IsManifest reports whether the entry is named as a manifest.
func (e Entry) IsManifest() bool { return strings.HasSuffix(e.Name, atlasformat.Suffix) }

// Watch delivers the entry's atlas, and again whenever its files change. A bare
// image comes whole, for the caller to cut.
func (e Entry) Watch(ctx context.Context, opts ...loader.Option) <-chan loader.Update {
	if e.Fixed {
		opts = append(opts, loader.PollInterval(math.MaxInt64))
	}
	return loader.WatchFile(ctx, e.Source, e.Name, withPageFormats(opts)...)
}

// Converted reports whether the entry's files are made from art on the way, and
// do not lie in Dir as they are.
func (e Entry) Converted() bool {
	_, ok := e.Source.(*artSource)
	return ok
}
