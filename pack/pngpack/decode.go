package pngpack

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/pack"
)

// Decode returns a sprite for each PNG file, in the order given. Every header is
// checked against the limits in opts before any file is decoded.
//
// A sprite's name is its file's without the extension. Repeats, and names that
// are already taken, get _2, _3 and so on, whatever the order of the files.
// Folders stay in the name, but under PlainNames each slash becomes _.
func Decode(ctx context.Context, files []File, opts Options, taken ...string) ([]pack.Sprite, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(files) > opts.MaxSprites {
		return nil, &pack.Error{Code: pack.ErrInvalidInput, Option: "MaxSprites",
			Err: fmt.Errorf("%d files are over the limit of %d; pack fewer or raise it", len(files), opts.MaxSprites)}
	}
	names := spriteNames(files, taken, opts.PlainNames)
	fault := func(i int, code pack.Code, err error) error {
		return &pack.Error{Code: code, Sprite: names[i], Err: advice.Errorf("%s: %w", files[i].Name, err)}
	}
	headers, room := make([]pngdec.Header, len(files)), opts.MaxPixels
	for i, file := range files {
		if int64(len(file.Data)) > opts.MaxFileBytes {
			return nil, fault(i, pack.ErrInvalidPNG, fmt.Errorf("its %d bytes are over the limit of %d for a file; export it smaller", len(file.Data), opts.MaxFileBytes))
		}
		h, err := pngdec.ReadHeader(file.Data)
		if err != nil {
			return nil, fault(i, pack.ErrInvalidPNG, err)
		}
		room -= h.Width * h.Height
		if room < 0 {
			return nil, fault(i, pack.ErrInvalidInput,
				advice.Errorf("its %dx%d px take the sources over the limit of %d pixels; %s, or pack fewer or smaller images", h.Width, h.Height, opts.MaxPixels, advice.RaisePixels))
		}
		headers[i] = h
	}

	sprites, errs := make([]pack.Sprite, len(files)), make([]error, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			sprites[i].Name = names[i]
			sprites[i].Image, errs[i] = decodePNG(ctx, file.Data, headers[i])
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	// The first in the list, not the first in time, so that the message is always the same.
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return nil, fault(i, pack.ErrInvalidPNG, errs[i])
	}
	return sprites, nil
}

func decodePNG(ctx context.Context, data []byte, h pngdec.Header) (*image.NRGBA, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if int64(len(data)) < pngdec.LeastSize(data) {
		return nil, fmt.Errorf("%d bytes cannot hold the %dx%d px that its header states; export it again", len(data), h.Width, h.Height)
	}
	m := image.NewNRGBA(image.Rect(0, 0, h.Width, h.Height))
	return m, pngdec.Decode(ctx, m.Pix, data)
}

// spriteNames hands out suffixes by file name and then content, not by position.
func spriteNames(files []File, taken []string, plain bool) []string {
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if files[a].Name == files[b].Name {
			return bytes.Compare(files[a].Data, files[b].Data)
		}
		return strings.Compare(files[a].Name, files[b].Name)
	})
	wanted := slices.Clone(taken)
	for _, i := range order {
		name := cmp.Or(stem(files[i].Name), files[i].Name)
		if plain {
			name = strings.ReplaceAll(name, "/", "_")
		}
		wanted = append(wanted, name)
	}
	names := make([]string, len(files))
	for rank, name := range pack.UniqueNames(wanted)[len(taken):] {
		names[order[rank]] = name
	}
	return names
}
