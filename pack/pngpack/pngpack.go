// Package pngpack is package pack for files held in memory: PNG bytes go in,
// and the bytes of pages, metadata and a ZIP come out. It opens no files, so it
// runs in a browser too.
//
// [Pack] does it all. It is [Decode], [pack.Pack] and [Encode] in a row, so a
// [pack.Layout] or [pack.Repack] can take the middle step, and the same
// positions give the same bytes.
//
// Every error is a [*pack.Error], or else the context's own.
package pngpack

import (
	"context"

	"github.com/vfxatlas/vfxatlas/pack"
)

// A File is a path with forward slashes, and its content.
type File struct {
	Name string // such as "ui/button.png"
	Data []byte // the whole file
}

// Pack packs PNG files. See [Decode] for how the sprites are named.
func Pack(ctx context.Context, files []File, opts Options) (*Output, error) {
	sprites, err := Decode(ctx, files, opts)
	if err != nil {
		return nil, err
	}
	result, err := pack.Pack(ctx, sprites, opts.Options)
	if err != nil {
		return nil, err
	}
	return Encode(ctx, result, opts)
}
