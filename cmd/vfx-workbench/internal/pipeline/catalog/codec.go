package catalog

import (
	"context"
	"path"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// LoadIn loads the pages that a device with a codec would take, and the result's Codec says which. Blocks
// come with their mipmaps, whichever colour space they are for, and PNG pages with the file's own pixels.
func (e Entry) LoadIn(ctx context.Context, codec atlasformat.Codec, opts ...loader.Option) (*loader.Atlas, error) {
	if codec != "" {
		described, err := e.Describe(ctx)
		if err != nil {
			return nil, err
		}
		m := described.Manifest
		if codec = footprint.Taken(codec, m.Codecs()); codec != "" {
			opts = append(slices.Clip(opts), loader.Codecs(codec), loader.Prepare(loader.Preparation{Linear: m.LinearBlocks, Mipmaps: true}))
		}
	}
	return e.Load(ctx, opts...)
}

// RequireCodec refuses an atlas that [Entry.LoadIn] could not give in the codec.
func RequireCodec(atlas *loader.Atlas, codec atlasformat.Codec) error {
	if atlas.Codec == codec || len(atlas.Layers) == 0 {
		return nil
	}
	return advice.Errorf("%s has no %s pages; compact it with %s %[2]s, or leave that out here", atlas.File, codec, setting.Codec)
}

// CodecFiles lists the KTX2 files of an atlas, within its source.
func CodecFiles(atlas *loader.Atlas) (files []string) {
	for _, codec := range atlas.Manifest.Codecs() {
		for _, page := range atlas.Manifest.Pages {
			files = append(files, path.Join(path.Dir(atlas.File), page.Codecs.File(codec)))
		}
	}
	return files
}
