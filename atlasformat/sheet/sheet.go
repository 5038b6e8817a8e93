// Package sheet reads and writes the metadata of sprite sheets: our own JSON,
// CSV and XML, and that of Kurot, TexturePacker, Pixi, Phaser, libGDX, Starling
// and Aseprite.
//
// [Read] recognises a format by its content and gives a [Sheet], in which every
// format's conventions for rotation and trimming have become the same one.
// [Write] goes the other way, and [Sheet.Clips] says how the sprites play.
// The package touches no pixels and opens no files; package loader does both.
package sheet

import (
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Sheet is a set of pages and the sprites on them.
type Sheet struct {
	Pages      []Page      // a page's position is its slice
	Sprites    []Sprite    // in the file's order; no two have one name
	Animations []Animation // only those that the file declares
	Scale      float64     // as the file states it, or 0; it is never applied
	UVOrigin   UVOrigin    // of our own formats; empty means TopLeft

	// Set by Read, and ignored by Write.
	Format   Format   // the one that was recognised
	Files    []string // the metadata files that were read, the named one first
	Warnings []string // what was wrong but could be read, each naming its file
	Hints    []string // those Warnings that report a guess, and need not mean a fault
}

// Page is one image of a sheet.
type Page struct {
	File          string // relative to the metadata, with forward slashes
	Width, Height int    // 0 if the file does not say
	Premultiplied bool   // whether its colour is multiplied by alpha; false if the file does not say
	Nearest       bool   // whether it asks not to be smoothed; only libGDX says
}

// Sprite is one picture on a page.
type Sprite struct {
	Name string // unique in the sheet, and the id of its still clip
	// Frame.Layer is the position of its page in Sheet.Pages. The frame of a
	// blank sprite has no size, until package loader gives it a clear texel.
	Frame         atlasformat.Frame
	Width, Height int                // the canvas: its size before trimming and rotation
	Pivot         *atlasformat.Point // from 0 to 1 across the canvas; nil means the centre
	Duration      time.Duration      // 0 if the file does not say
}

func (s Sprite) blank() bool { return s.Frame.W == 0 || s.Frame.H == 0 }

// Animation is a sequence that a file declares by a tag, a list or indexes.
type Animation struct {
	Name    string // the id of its clip
	Sprites []int  // positions in Sheet.Sprites, in playing order
	Once    bool   // whether it stops at its end; otherwise it loops
}

// UVOrigin is the corner of a page where v is 0.
type UVOrigin string

// The origins.
const (
	TopLeft    UVOrigin = "top-left"    // v grows downward, as rows do
	BottomLeft UVOrigin = "bottom-left" // v grows upward
)

// File is one metadata file that [Write] made.
type File struct {
	Name string // the base that was given, with any page number and the extension
	Data []byte // the file's whole content
}
