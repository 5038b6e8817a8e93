//go:build unix

// Command bench times 10,000 sprites against a DrawImage of a SubImage for each.
package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/sys/unix"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

const (
	width, height = 1280, 720
	spriteCount   = 10_000
	rounds        = 15
)

// A contender is one way to draw a scene.
type contender struct {
	name string
	draw func(dst *ebiten.Image)

	// For each round. The calling thread is timed on its own CPU clock, from the first sprite
	// to the return of the last call. The whole frame lasts until the pixels have been read back.
	thread, whole, allocations []float64
	picture                    *image.RGBA
}

func threadTime() time.Duration {
	var now unix.Timespec
	must.Do(unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now))
	return time.Duration(now.Nano())
}

func (c *contender) measure(dst *ebiten.Image) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if c.picture == nil {
		c.picture = image.NewRGBA(dst.Bounds())
	}
	dst.Fill(color.Black)
	dst.ReadPixels(c.picture.Pix)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start, threadStart := time.Now(), threadTime()
	c.draw(dst)
	thread := threadTime() - threadStart
	runtime.ReadMemStats(&after)
	dst.ReadPixels(c.picture.Pix)
	c.whole, c.thread = append(c.whole, time.Since(start).Seconds()*1000), append(c.thread, thread.Seconds()*1000)
	c.allocations = append(c.allocations, float64(after.Mallocs-before.Mallocs))
}

// game gives each turn a frame of its own.
type game struct {
	dst   *ebiten.Image
	turns []*contender
}

func (g *game) Update() error {
	if len(g.turns) == 0 {
		return ebiten.Termination
	}
	g.turns[0].measure(g.dst)
	g.turns = g.turns[1:]
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	scenes, crowd := loadScenes(), newCrowd()
	g := &game{dst: ebiten.NewImage(width, height)}
	for _, s := range scenes {
		for range rounds {
			g.turns = append(g.turns, s.contenders...)
		}
	}
	g.turns = append(g.turns, slices.Repeat([]*contender{crowd}, rounds)...)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetWindowSize(64, 64)
	must.Do(ebiten.RunGame(g))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Scene\tDrawn by\tCalling thread, CPU\tShare\tWhole frame\tShare\tAllocations")
	for _, s := range scenes {
		peer, leeway := s.contenders[0], 0.02 // DrawImage moves a sprite's corners by up to a fifth of a pixel
		if s.mipmaps {
			leeway = 0.1 // and reads one mipmap where we blend two
		}
		for _, c := range s.contenders {
			must.Do(benchart.Alike(s.name+", "+c.name, peer.picture, c.picture, leeway))
			fmt.Fprintf(table, "%s\t%s\t%.2f ms\t%.2f\t%.0f ms\t%.2f\t%.0f\n", s.name, c.name,
				median(c.thread), benchart.MedianRatio(c.thread, peer.thread), median(c.whole), benchart.MedianRatio(c.whole, peer.whole), median(c.allocations))
		}
	}
	fmt.Fprintf(table, "2,000 effects\t%s\t%.2f ms\t\t%.0f ms\t\t%.0f\n", crowd.name, median(crowd.thread), median(crowd.whole), median(crowd.allocations))
	must.Do(table.Flush())
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
