//go:build !nocodecs

package main

import (
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// loadOption asks for pages in a codec that the device draws, or else for PNG
// pages that the loader's workers prepare.
func loadOption(renderer *gpu.Renderer) loader.Option { return renderer.LoadOption() }
