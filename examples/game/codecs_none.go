//go:build nocodecs

package main

import (
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// loadOption always takes the PNG pages, so the program links no zstd.
func loadOption(*gpu.Renderer) loader.Option { return loader.Prepare(options.Preparation()) }
