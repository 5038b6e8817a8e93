// Command rawblocks runs a block codec from standard input to standard output,
// on bare texels and bare blocks. It is for bench/codec, which Go does not let
// import the tool's packages.
//
//	rawblocks -codec bc7 -width 256 -height 256 [-decode]
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func main() {
	codec := flag.String("codec", "bc7", blocks.InWords())
	width, height := flag.Int("width", 0, "in pixels"), flag.Int("height", 0, "in pixels")
	decode := flag.Bool("decode", false, "turn blocks into texels")
	flag.Parse()
	if err := filter(atlasformat.Codec(*codec), *width, *height, *decode); err != nil {
		fmt.Fprintln(os.Stderr, "rawblocks:", err)
		os.Exit(1)
	}
}

func filter(codec atlasformat.Codec, width, height int, decode bool) error {
	data, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	m := texel.Image{Pix: data, Width: width, Height: height}
	if decode {
		m, err = blocks.Decode(context.Background(), codec, data, width, height, false)
		data = m.Pix
	} else {
		data, err = blocks.Encode(context.Background(), codec, m, blocks.Options{})
	}
	if err == nil {
		_, err = os.Stdout.Write(data)
	}
	return err
}
