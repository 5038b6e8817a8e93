//go:build cgo

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/loader"
)

type flipbook benchart.Flipbook

// reportCoverage prints how much of each flipbook's tiles the renderer draws.
func reportCoverage(w io.Writer, art benchart.Art) error {
	books, err := art.Flipbooks()
	if err != nil {
		return err
	}
	renderer, err := gpu.New(gpu.Current(), gpu.Options{})
	if err != nil {
		return err
	}
	defer renderer.Release()
	fmt.Fprintln(w, "flipbook\ttile area drawn")
	mean := 0.0
	for _, book := range books {
		share, err := flipbook(book).coverage(renderer, filepath.Join(art.Dir, "flipbooks"))
		if err != nil {
			return fmt.Errorf("%s: %w", book.File, err)
		}
		fmt.Fprintf(w, "%s\t%.1f%%\n", book.File, 100*share)
		mean += share / float64(len(books))
	}
	fmt.Fprintf(w, "mean\t%.1f%%\n", 100*mean)
	return nil
}

// coverage has GL count the fragments of every used frame. Each texel is drawn
// as 2x2 pixels, so that the filter's margin of half a texel counts exactly.
func (b flipbook) coverage(renderer *gpu.Renderer, dir string) (float64, error) {
	atlas, err := b.load(dir)
	if err != nil {
		return 0, err
	}
	texture, err := renderer.Upload(atlas)
	if err != nil {
		return 0, err
	}
	defer texture.Release()
	api, err := glapi.Current()
	if err != nil {
		return 0, err
	}
	model := &atlas.Clips[0]
	target, err := glapi.NewTarget(api, glapi.RGBA8, 2*model.Width, 2*model.Height)
	if err != nil {
		return 0, err
	}
	defer target.Release()

	var query, fragments uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	gl.BeginQuery(gl.SAMPLES_PASSED, query)
	renderer.Begin(gpu.Ortho(0, float32(model.Width), float32(model.Height), 0))
	clip, _ := texture.Clip(model.ID)
	for i := range b.UsedFrames {
		sprite := clip.Sprite(0, 0)
		sprite.Param = float64(i) / float64(b.UsedFrames)
		renderer.Draw(sprite)
	}
	err = renderer.End()
	gl.EndQuery(gl.SAMPLES_PASSED)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &fragments)
	return float64(fragments) / float64(b.UsedFrames*target.Width*target.Height), err
}

// load builds the atlas by hand, since most of these tiles are not square.
func (b flipbook) load(dir string) (*loader.Atlas, error) {
	data, err := os.ReadFile(filepath.Join(dir, b.File))
	if err != nil {
		return nil, err
	}
	header, err := pngdec.ReadHeader(data)
	if err != nil {
		return nil, err
	}
	layer := loader.Layer{TileSize: 1, GridCols: header.Width, GridRows: header.Height, Pixels: make([]byte, 4*header.Width*header.Height)}
	if err := pngdec.Decode(context.Background(), layer.Pixels, data); err != nil {
		return nil, err
	}
	clip := atlasformat.Clip{ID: b.File, Width: header.Width / b.Cols, Height: header.Height / b.Rows, LoopMode: atlasformat.Parameterized}
	if !b.HasAlpha {
		clip.Blend = atlasformat.BlendAdditive
	}
	for i := range b.UsedFrames {
		clip.Frames = append(clip.Frames, atlasformat.Frame{X: i % b.Cols * header.Width / b.Cols, Y: i / b.Cols * header.Height / b.Rows, W: clip.Width, H: clip.Height})
	}
	return &loader.Atlas{Category: b.File, Layers: []loader.Layer{layer}, Clips: []atlasformat.Clip{clip}}, nil
}
