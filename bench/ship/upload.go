//go:build cgo

package main

import (
	"context"
	"io/fs"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

// openUploader makes a context, and returns what fills a texture and waits for it.
// The context lasts as long as the process.
func openUploader(root fs.FS) func(category string, l loaded) error {
	api, _, _ := offscreen.Open(1, 1)
	described := map[string]*loader.Atlas{}
	for _, category := range categories {
		described[category] = must.Get(loader.DescribeFile(context.Background(), loader.FS(root), category+atlasformat.Suffix))
	}
	// Neither side compiles a shader, so ours uses a bare array too.
	return func(category string, l loaded) error {
		defer api.Finish()
		if l.ours != nil {
			return loader.UploadScaled(gpu.NewTextureArray(gpu.Current()), l.ours)
		}
		return glapi.Checked(api, func() { uploadPeer(described[category], l.peer) })
	}
}

func uploadPeer(atlas *loader.Atlas, images [][]byte) {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, texture)
	width, height, slices := atlas.Size()
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, int32(width), int32(height), int32(slices), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	for i, l := range atlas.Layers {
		w, h := l.Size()
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, int32(l.Index), int32(w), int32(h), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(images[i]))
	}
	gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
}
