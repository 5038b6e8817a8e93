package ebitenvfx

import (
	"cmp"
	"image"
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// sheetSide bounds the images that art lies on. Ebitengine 2.8 panics at an image too
// large for the device, and cannot be asked for the limit.
const sheetSide = 4096

// A sheet is an image that all atlases share, since a draw call reads few images and is fastest with one. It
// grows as they come, and what lies on it keeps its place.
type sheet struct {
	image *ebiten.Image // nil while it is empty
	taken []image.Rectangle
}

// shared is the sheets of every atlas. Drawing holds the lock for reading.
var shared struct {
	sync.RWMutex
	art   []*sheet
	index sheet // the ramps, and the records of record.go
}

// A block is a rectangle of a sheet that belongs to one atlas.
type block struct {
	sheet *sheet
	image.Rectangle
}

// reserve finds room for art on the first sheet that has it.
func reserve(size image.Point) block {
	for _, s := range shared.art {
		if b, ok := s.reserve(size); ok {
			return b
		}
	}
	shared.art = append(shared.art, new(sheet))
	return reserve(size)
}

// reserve takes the place at which the sheet grows least.
func (s *sheet) reserve(size image.Point) (best block, ok bool) {
	var had, grown image.Point
	if s.image != nil {
		had = s.image.Bounds().Max
	}
	lefts, tops := []int{0}, []int{0}
	for _, r := range s.taken {
		lefts, tops = append(lefts, r.Max.X), append(tops, r.Max.Y)
	}
	slices.Sort(lefts)
	slices.Sort(tops)
	lefts, tops = slices.Compact(lefts), slices.Compact(tops)
	for _, y := range tops {
		for _, x := range lefts {
			r := image.Rectangle{Max: size}.Add(image.Pt(x, y))
			needs := image.Pt(powerOfTwo(max(r.Max.X, had.X)), powerOfTwo(max(r.Max.Y, had.Y))) // Ebitengine would round it up
			better := !ok || cmp.Or(needs.X*needs.Y-grown.X*grown.Y, needs.X+needs.Y-grown.X-grown.Y) < 0
			if better && max(needs.X, needs.Y) <= sheetSide && !slices.ContainsFunc(s.taken, r.Overlaps) {
				best, grown, ok = block{s, r}, needs, true
			}
		}
	}
	if ok {
		s.taken = append(s.taken, best.Rectangle)
		s.growTo(grown)
	}
	return best, ok
}

func powerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

func (s *sheet) growTo(size image.Point) {
	old := s.image
	if old != nil && old.Bounds().Max == size {
		return
	}
	// Ebitengine's own atlas would pad each side by a texel, and so double it.
	s.image = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	if old != nil {
		s.image.DrawImage(old, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		old.Deallocate()
	}
}

// write fills some rows of the block, from the top one given.
func (b block) write(top int, pixels []byte) {
	shared.RLock()
	defer shared.RUnlock()
	rows := image.Rect(0, top, b.Dx(), top+len(pixels)/(4*b.Dx())).Add(b.Min)
	b.sheet.image.SubImage(rows).(*ebiten.Image).WritePixels(pixels)
}

// holding is the blocks of one atlas. They are given back when it is collected, if not before.
type holding struct {
	blocks  []block
	freed   bool
	cleanup runtime.Cleanup
}

func hold(blocks []block) *holding {
	h := &holding{blocks: blocks}
	h.cleanup = runtime.AddCleanup(h, giveBack, blocks)
	return h
}

func (h *holding) free() {
	if h != nil && !h.freed {
		h.freed = true
		h.cleanup.Stop()
		giveBack(h.blocks)
	}
}

func giveBack(blocks []block) {
	shared.Lock()
	defer shared.Unlock()
	for _, b := range blocks {
		s := b.sheet
		s.taken = slices.DeleteFunc(s.taken, b.Eq)
		if len(s.taken) == 0 {
			s.image.Deallocate()
			s.image = nil
		}
	}
}
