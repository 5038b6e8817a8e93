// Command pages, in a browser, is the part of that benchmark that measures.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"syscall/js"
	"time"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	if err := measure(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func measure(form, way string) error {
	options := gpu.Options{Mipmaps: true}
	renderer, err := gpu.New(gpu.WebGL(js.Global().Get("OffscreenCanvas").New(1, 1).Call("getContext", "webgl2")), options)
	if err != nil {
		return err
	}
	opts := []loader.Option{loader.Prepare(options.Preparation())}
	if form != "png" {
		opts = append(opts, renderer.LoadOption())
	}
	if way != "whole" {
		opts = append(opts, loader.PageByPage())
	}
	start := time.Now()
	atlas, err := loader.Load(context.Background(), loader.HTTP("atlas"), "large", opts...)
	if err == nil {
		_, err = renderer.Upload(atlas)
	}
	if err != nil {
		return err
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory) // WebAssembly's memory only grows, so Sys is its peak
	fmt.Printf("%s, %-13s %d pages, %3d MiB of texture; peak %3d MiB, in %.1f s\n",
		form, way+":", len(atlas.Layers), atlas.TextureBytes()>>20, memory.Sys>>20, time.Since(start).Seconds())
	return nil
}
