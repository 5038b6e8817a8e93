package workbench

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/gif"  // a kind of background picture
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// SetBackground chooses a background, and asks for a picture if none is loaded.
func (w *Workbench) SetBackground(b Background) {
	if b == Picture && w.Look.Picture == nil {
		w.choosePicture()
	} else {
		w.Look.Background = b
	}
}

func (l *Look) nextBackground() {
	l.Background++
	if l.Background > Picture || l.Background == Picture && l.Picture == nil {
		l.Background = Checker
	}
}

func (w *Workbench) choosePicture() {
	w.choose(chooser.Request{Kind: chooser.File, Title: "Choose a background picture"}, w.LoadPicture, func() {
		w.Dialog = Dialog{Kind: AskPicture, accept: func(answer Dialog) { w.LoadPicture(typedPath(answer.Path)) }}
	})
}

// LoadPicture makes an image file the background.
func (w *Workbench) LoadPicture(file string) {
	w.Jobs.start("", func(context.Context, progress) func() {
		picture, err := readPicture(w.Platform.Read, file)
		return func() {
			if !w.Notice.Failed(err) {
				w.Look.Picture, w.Look.Background = picture, Picture
			}
		}
	})
}

// readPicture decodes an image, at no more than the size that every device takes.
func readPicture(read func(string) ([]byte, error), file string) (*image.RGBA, error) {
	const mostPixels, longestSide = 1 << 26, 2048
	data, err := read(file)
	if err != nil {
		return nil, advice.Errorf("%w; give the path of a picture", err)
	}
	var m image.Image
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && float64(config.Width)*float64(config.Height) > mostPixels {
		return nil, fmt.Errorf("%s is %dx%d px, too large for a background; scale it down", file, config.Width, config.Height)
	}
	if err == nil {
		m, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, advice.Errorf("%s: %w; give a PNG, JPEG, GIF or WebP", file, err)
	}
	size := m.Bounds().Size()
	if longest := max(size.X, size.Y); longest > longestSide {
		size = size.Mul(longestSide).Div(longest)
	}
	picture := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.BiLinear.Scale(picture, picture.Rect, m, m.Bounds(), draw.Src, nil)
	return picture, nil
}
