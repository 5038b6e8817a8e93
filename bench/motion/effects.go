package main

import (
	"fmt"
	"image"
	"image/draw"
	"path"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// effect is a sheet of frames, with what others have reached on it, in dB.
type effect struct {
	cols, rows, used  int
	File, Grid        string
	Fitted, Estimated struct{ Fade, Farneback, Prototype, DIS float64 }
}

// effects returns those that have peers, and all the other sheets.
func effects(art benchart.Art) (measured, others []effect) {
	if art.Real {
		measured = withPeers(art)
	}
	for _, b := range must.Get(art.Flipbooks()) {
		e := effect{File: path.Join("flipbooks", b.File), cols: b.Cols, rows: b.Rows, used: b.UsedFrames}
		if !art.Real && (b.File == "explosion.png" || b.File == "smoke.png") {
			measured = append(measured, e)
		} else if !slices.ContainsFunc(measured, func(m effect) bool { return m.File == e.File }) {
			others = append(others, e)
		}
	}
	return measured, others
}

func withPeers(art benchart.Art) []effect {
	var list struct{ Sheets []effect }
	must.Do(art.ReadJSON("../bench/motion-peers.json", &list))
	for i := range list.Sheets {
		e := &list.Sheets[i]
		must.Get(fmt.Sscanf(e.Grid, "%dx%d", &e.cols, &e.rows))
		e.used = e.cols * e.rows
	}
	return list.Sheets
}

func (e effect) frames(art benchart.Art) (frames []*image.NRGBA) {
	sheet := must.Get(art.ReadPNG(e.File)).Image
	cell := image.Pt(sheet.Rect.Dx()/e.cols, sheet.Rect.Dy()/e.rows)
	for i := range e.used {
		frame := image.NewNRGBA(image.Rectangle{Max: cell})
		draw.Draw(frame, frame.Rect, sheet, image.Pt(i%e.cols*cell.X, i/e.cols*cell.Y), draw.Src)
		frames = append(frames, frame)
	}
	return frames
}
