package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// score is how one effect fared.
type score struct {
	fade, gain float64 // in dB
	texels     float64 // of the vectors after compact, in percent of the colour's
}

func (s score) String() string {
	if math.IsNaN(s.gain) {
		return "too short"
	}
	return fmt.Sprintf("%.2f", s.gain)
}

func (r rig) reportQuality(measured, others []effect) {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "sheet\tfade dB\tfitted\tFarneback\tprototype\ttexels %\tfade dB\testimated\tFarneback\tDIS\ttexels %\t")
	var table []harness.Row
	for _, e := range measured {
		fitted, estimated := r.scores(e)
		f, s := e.Fitted, e.Estimated
		figures := []float64{
			fitted.fade, fitted.gain, f.Farneback - f.Fade, f.Prototype - f.Fade, fitted.texels,
			estimated.fade, estimated.gain, s.Farneback - s.Fade, s.DIS - s.Fade, estimated.texels,
		}
		table = append(table, harness.Row{Name: path.Base(e.File), Figures: figures})
	}
	harness.PrintWithMeans(w, table)
	fmt.Fprintln(w, "\nGains are in dB over the cross-fade. Fitted keeps every fourth frame, and estimated every second.")
	fmt.Fprintln(w, "The goals are a mean of 8 and a least of 5 for fitted, a mean of 3.4 for estimated, and 8 for texels.")
	if len(others) > 0 {
		fmt.Fprintln(w, "\nother sheet, whose goal is 0\tfitted\testimated\t")
	}
	for _, e := range others {
		fitted, estimated := r.scores(e)
		fmt.Fprintf(w, "%s\t%v\t%v\t\n", path.Base(e.File), fitted, estimated)
	}
	must.Do(w.Flush())
}

func (r rig) scores(e effect) (fitted, estimated score) {
	frames := e.frames(r.Art)
	return r.score(frames, 4, true), r.score(frames, 2, false)
}

// score keeps every stride'th frame. To fit, the bake is given those between them too.
func (r rig) score(frames []*image.NRGBA, stride int, fit bool) score {
	kept := (len(frames)-1)/stride + 1
	frames = frames[:(kept-1)*stride+1]
	step := stride
	if fit {
		step = 1
	}
	r.export((len(frames)-1)/step+1, func(i int) []byte { return fixture.PNG(frames[i*step]) })
	rate := strconv.Itoa(stride / step) // so that a frame that is kept lasts a second
	r.bake("--motion", "--resample", strconv.Itoa(kept), "--fps", rate, "--blend", "alpha")
	r.run("compact", "baked", "-o", "shipped")
	atlas := must.Get(loader.Load(context.Background(), loader.FS(os.DirFS(filepath.Join(r.Dir, "shipped"))), "fx"))
	faded, moved := rebuild(atlas, frames, stride)
	vectors := atlas.Motion.TextureBytes()
	return score{faded, moved - faded, 100 * float64(vectors) / float64(atlas.TextureBytes()-vectors)}
}

// rebuild draws each frame that was dropped, and returns the PSNR of a cross-fade and of the vectors.
func rebuild(atlas *loader.Atlas, frames []*image.NRGBA, stride int) (faded, moved float64) {
	size, clip := frames[0].Rect.Size(), atlas.Clips[0]
	gl, target, release := offscreen.Open(size.X, size.Y)
	defer release()
	renderer := must.Get(gpu.New(gpu.Current(), gpu.Options{}))
	defer renderer.Release()
	handle, _ := must.Get(renderer.Upload(atlas)).Clip(clip.ID)
	// The tile is the frame made square.
	sprite := handle.Sprite(float32(clip.Pivot.X)-float32((clip.Width-size.X)/2), float32(clip.Pivot.Y)-float32((clip.Height-size.Y)/2))
	sprite.CrossFade = true
	psnr := func(ignoreMotion bool) float64 {
		var squares, count float64
		for i := range frames {
			if i%stride == 0 {
				continue
			}
			sprite.IgnoreMotion, sprite.Age = ignoreMotion, time.Duration(i)*time.Second/time.Duration(stride)
			gl.Clear(0, 0, 0, 0)
			renderer.Begin(gpu.Ortho(0, float32(size.X), float32(size.Y), 0))
			renderer.Draw(sprite)
			must.Do(renderer.End())
			want := fixture.Pixels(frames[i])
			texel.Premultiply(want, false)
			for n, got := range target.Read().Pix {
				difference := float64(got) - float64(want[n])
				squares, count = squares+difference*difference, count+1
			}
		}
		return 10 * math.Log10(255*255*count/squares)
	}
	return psnr(true), psnr(false)
}
