package render

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// Kind is a kind of file that a clip can be exported as.
type Kind int

// The kinds.
const (
	Still   Kind = iota // a PNG of one moment
	GIF                 // an animation
	Contact             // a PNG of all frames
	MP4                 // a video
	WebM                // a video that can be transparent
)

// KindOf returns the kind that a file's extension stands for. A PNG is a Still.
func KindOf(file string) (kind Kind, ok bool) {
	kind, ok = map[string]Kind{".png": Still, ".gif": GIF, ".mp4": MP4, ".webm": WebM}[strings.ToLower(filepath.Ext(file))]
	return kind, ok
}

// Animated reports whether the kind holds one pass through a clip.
func (k Kind) Animated() bool { return k == GIF || k == MP4 || k == WebM }

// Encoder turns finished drawing into a file's bytes. It is the slow half of an
// export, and needs no GL, so any goroutine may run it.
type Encoder func() ([]byte, error)

// Export draws a clip for a kind of file. Only a Still uses the moment.
func Export(ctx context.Context, clip frame.Clip, kind Kind, m timeline.Moment, options Options) (Encoder, error) {
	if kind == MP4 && options.Background == nil {
		options.Background = &color.NRGBA{A: 255} // it has no alpha
	}
	camera, err := NewCamera(clip, options)
	if err != nil {
		return nil, err
	}
	return camera.export(ctx, kind, m)
}

// export releases the camera.
func (c *Camera) export(ctx context.Context, kind Kind, m timeline.Moment) (Encoder, error) {
	defer c.Release()
	switch kind {
	case GIF:
		return c.animate(ctx)
	case MP4:
		return c.film(ctx, ffmpeg.MP4)
	case WebM:
		return c.film(ctx, ffmpeg.WebM)
	case Contact:
		return PNG(c.contact(ctx))
	}
	return PNG(c.Shot(m))
}

// PNG wraps the result of drawing a picture.
func PNG(picture *image.NRGBA, err error) (Encoder, error) {
	return func() ([]byte, error) {
		var file bytes.Buffer
		err := png.Encode(&file, picture)
		return file.Bytes(), err
	}, err
}
