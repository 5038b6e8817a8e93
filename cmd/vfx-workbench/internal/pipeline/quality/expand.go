package quality

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Expand returns an atlas with pixels in place of its blocks, as a GPU reads them.
// One that has no codec is returned as it is.
func Expand(ctx context.Context, atlas *loader.Atlas) (*loader.Atlas, error) {
	if atlas.Codec == "" {
		return atlas, nil
	}
	expanded := *atlas
	expanded.Codec, expanded.Layers = "", slices.Clone(atlas.Layers)
	for i := range expanded.Layers {
		l := &expanded.Layers[i]
		width, height := l.Size()
		m, err := blocks.Decode(ctx, atlas.Codec, l.Blocks[0], width, height, l.Prepared.Linear)
		if err != nil {
			return nil, advice.Errorf("%s: %w", l.File, err)
		}
		l.Pixels, l.Blocks, l.Prepared = m.Pix, nil, &loader.Preparation{Linear: l.Prepared.Linear}
	}
	return &expanded, nil
}

// OnALinearHost returns an atlas of pixels in the form that [Measure] needs to draw it as package gpu does with Options.Linear.
func OnALinearHost(atlas *loader.Atlas) (*loader.Atlas, error) {
	if len(atlas.Manifest.ConvertibleCodecs()) == 0 || slices.ContainsFunc(atlas.Layers, func(l loader.Layer) bool { return l.Prepared != nil }) {
		return atlas, nil
	}
	prepared, err := atlas.Prepare(loader.Preparation{Linear: true, ConvertsBlocks: true})
	if err != nil || frame.IsLinear(prepared) {
		return atlas, err // Measure multiplies as light by itself
	}
	return prepared, nil
}
