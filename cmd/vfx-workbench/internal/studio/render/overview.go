package render

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// Overview draws one telling frame of each clip, side by side with its name.
func Overview(ctx context.Context, clips []frame.Clip, options Options) (*image.NRGBA, error) {
	if len(clips) == 0 {
		return nil, errors.New("the atlas has no clips; bake one into it first")
	}
	cols := min(int(math.Ceil(math.Sqrt(1.6*float64(len(clips))))), len(clips))
	rows := (len(clips) + cols - 1) / cols
	if !(240*240*options.Scale*options.Scale*float64(cols*rows) <= maxPixels) {
		return nil, errors.New("the overview would be over 1 GiB; lower the scale")
	}
	scaled := func(pixels float64) int { return int(math.Ceil(pixels * options.Scale)) }
	tile, cell := scaled(192), scaled(232)
	options.Background = cmp.Or(options.Background, &color.NRGBA{0x14, 0x16, 0x1b, 0xff})
	sheet := image.NewNRGBA(image.Rect(0, 0, cols*cell, rows*cell+scaled(8)))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(options.Background), image.Point{}, draw.Src)
	typeface, _ := opentype.Parse(goregular.TTF) // it is compiled in
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13 * options.Scale, DPI: 72})
	if err != nil {
		return nil, err
	}
	ink := color.Gray{0x98}
	if color.GrayModel.Convert(options.Background).(color.Gray).Y > 0x60 {
		ink.Y = 0
	}
	for i, clip := range clips {
		options.Scale = float64(tile) / float64(max(clip.Width, clip.Height))
		picture, err := poster(clip, options)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		box := image.Rect(0, 0, cell, cell).Add(image.Pt(i%cols*cell, i/cols*cell))
		at := box.Min.Add(image.Pt(cell, cell-(cell-tile)/2).Sub(picture.Rect.Max).Div(2))
		draw.Draw(sheet, picture.Rect.Add(at), picture, image.Point{}, draw.Src)
		pen := font.Drawer{Dst: sheet.SubImage(box).(draw.Image), Src: image.NewUniform(ink), Face: face}
		label := ending(face, clip.Name(), cell-scaled(12))
		pen.Dot = fixed.P(box.Min.X+(cell-pen.MeasureString(label).Round())/2, box.Max.Y-(cell-tile)/4)
		pen.DrawString(label)
	}
	return sheet, nil
}

// ending returns as much of a name's end as fits, since that is where names differ.
func ending(face font.Face, name string, width int) string {
	label := name
	for letters := []rune(name); len(letters) > 1 && font.MeasureString(face, label).Round() > width; letters = letters[1:] {
		label = "…" + string(letters[1:])
	}
	return label
}

// poster draws a clip where effects tend to be at their fullest.
func poster(clip frame.Clip, options Options) (*image.NRGBA, error) {
	camera, err := NewCamera(clip, options)
	if err != nil {
		return nil, err
	}
	defer camera.Release()
	share := 0.3
	if clip.LoopMode == atlasformat.Parameterized {
		share = 0.75
	}
	return camera.Shot(timeline.At(clip.Clip, math.Floor(share*float64(len(clip.Frames)))))
}
