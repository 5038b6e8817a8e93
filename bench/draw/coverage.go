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
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

type flipbook benchart.Flipbook

// reportCoverage prints how much of each flipbook's tiles the renderer draws.
func reportCoverage(w io.Writer, api glapi.API, art benchart.Art) {
	books, renderer := must.Get(art.Flipbooks()), must.Get(gpu.New(gpu.Current(), gpu.Options{}))
	defer renderer.Release()
	fmt.Fprintln(w, "flipbook\ttile area drawn")
	mean := 0.0
	for _, book := range books {
		share := flipbook(book).coverage(api, renderer, filepath.Join(art.Dir, "flipbooks"))
		fmt.Fprintf(w, "%s\t%.1f%%\n", book.File, 100*share)
		mean += share / float64(len(books))
	}
	fmt.Fprintf(w, "mean\t%.1f%%\n", 100*mean)
}

// coverage has GL count the fragments of every used frame. Each texel is drawn
// as 2x2 pixels, so that the filter's margin of half a texel counts exactly.
func (b flipbook) coverage(api glapi.API, renderer *gpu.Renderer, dir string) float64 {
	atlas := b.load(dir)
	texture, model := must.Get(renderer.Upload(atlas)), &atlas.Clips[0]
	defer texture.Release()
	target := must.Get(glapi.NewTarget(api, glapi.RGBA8, 2*model.Width, 2*model.Height))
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
	must.Do(renderer.End())
	gl.EndQuery(gl.SAMPLES_PASSED)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &fragments)
	return float64(fragments) / float64(b.UsedFrames*target.Width*target.Height)
}

// load cuts the frames by hand, since most of these tiles are not square.
func (b flipbook) load(dir string) *loader.Atlas {
	atlas := must.Get(loader.LoadFile(context.Background(), loader.FS(os.DirFS(dir)), b.File))
	width, height, _ := atlas.Size()
	clip := atlasformat.Clip{ID: b.File, Width: width / b.Cols, Height: height / b.Rows, LoopMode: atlasformat.Parameterized}
	if !b.HasAlpha {
		clip.Blend = atlasformat.BlendAdditive
	}
	for i := range b.UsedFrames {
		clip.Frames = append(clip.Frames, atlasformat.Frame{X: i % b.Cols * width / b.Cols, Y: i / b.Cols * height / b.Rows, W: clip.Width, H: clip.Height})
	}
	atlas.Clips = []atlasformat.Clip{clip}
	return atlas
}
