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
	"github.com/vfxatlas/vfxatlas/loader"
)

// openUploader makes a context, and returns what fills a texture and waits for it.
// The context lasts as long as the process.
func openUploader(root fs.FS) (func(category string, l loaded) error, error) {
	api, _, _, err := offscreen.Open(1, 1)
	if err != nil {
		return nil, err
	}
	described := map[string]*loader.Atlas{}
	for _, category := range categories {
		if described[category], err = loader.DescribeFile(context.Background(), loader.FS(root), category+atlasformat.Suffix); err != nil {
			return nil, err
		}
	}
	// Neither side compiles a shader, so ours uses a bare array too.
	return func(category string, l loaded) error {
		defer api.Finish()
		if l.ours != nil {
			return loader.UploadScaled(gpu.NewTextureArray(gpu.Current()), l.ours)
		}
		return glapi.Checked(api, func() { uploadPeer(described[category], l.peer) })
	}, nil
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
