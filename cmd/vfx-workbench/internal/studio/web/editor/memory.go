package editor

import (
	"image"
	"iter"
	"maps"
)

// WebAssembly has 4 GiB. That must hold the sprites, and for a download also their pages and files.
const (
	mostPixels     = 300_000_000
	mostPagePixels = 400_000_000
)

func pixelsOf(images iter.Seq[*image.NRGBA]) (area int) {
	for m := range images {
		area += m.Rect.Dx() * m.Rect.Dy()
	}
	return area
}

func (s *Session) images() map[*image.NRGBA]int {
	listed := map[*image.NRGBA]int{}
	for _, sprite := range s.layout.Sprites() {
		listed[sprite.Image] = s.pictures[sprite.Image]
	}
	return listed
}

// room returns how many more pixels the layout may have.
func (s *Session) room() int { return mostPixels - pixelsOf(maps.Keys(s.images())) }

// makeRoom forgets the history, if the removed sprites that it keeps are in the way of new ones. It says so if it did.
func (s *Session) makeRoom(pixels int) (notice string) {
	if pixelsOf(maps.Keys(s.pictures))+pixels <= mostPixels {
		return ""
	}
	s.layout.ForgetSteps()
	s.pictures, s.undos, s.redos = s.images(), nil, nil
	return "To make room, the steps before this one can no longer be undone."
}
