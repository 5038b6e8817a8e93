//go:build unix

// Command bench times 10,000 sprites against a DrawImage of a SubImage for each.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/sys/unix"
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
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		log.Fatal(err)
	}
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
	log.SetFlags(0)
	scenes, err := loadScenes()
	if err != nil {
		log.Fatal(err)
	}
	g := &game{dst: ebiten.NewImage(width, height)}
	for _, s := range scenes {
		for range rounds {
			g.turns = append(g.turns, s.contenders...)
		}
	}
	crowd, err := newCrowd()
	if err != nil {
		log.Fatal(err)
	}
	g.turns = append(g.turns, slices.Repeat([]*contender{crowd}, rounds)...)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Scene\tDrawn by\tCalling thread, CPU\tShare\tWhole frame\tShare\tAllocations")
	for _, s := range scenes {
		peer := s.contenders[0]
		for _, c := range s.contenders {
			if err := alike(peer.picture, c.picture, s.mipmaps); err != nil {
				log.Fatalf("%s, %s: %v", s.name, c.name, err)
			}
			fmt.Fprintf(table, "%s\t%s\t%.2f ms\t%.2f\t%.0f ms\t%.2f\t%.0f\n", s.name, c.name,
				median(c.thread), medianRatio(c.thread, peer.thread), median(c.whole), medianRatio(c.whole, peer.whole), median(c.allocations))
		}
	}
	fmt.Fprintf(table, "2,000 effects\t%s\t%.2f ms\t\t%.0f ms\t\t%.0f\n", crowd.name, median(crowd.thread), median(crowd.whole), median(crowd.allocations))
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
}

// alike allows for DrawImage, which moves a sprite's corners by up to a fifth of a pixel, and reads one mipmap where we blend two.
func alike(a, b *image.RGBA, mipmaps bool) error {
	var light, apart int
	for i, v := range a.Pix {
		if i%4 != 3 {
			light, apart = light+int(v), apart+int(max(v, b.Pix[i])-min(v, b.Pix[i]))
		}
	}
	if apart*10 >= light || !mipmaps && apart*50 >= light {
		return fmt.Errorf("the two pictures differ by %d in a total of %d", apart, light)
	}
	return nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianRatio(a, b []float64) float64 {
	ratios := make([]float64, len(a))
	for i := range a {
		ratios[i] = a[i] / b[i]
	}
	return median(ratios)
}
