package sheet

import "github.com/vfxatlas/vfxatlas/atlasformat"

// Format is a kind of sheet metadata.
type Format string

// The formats.
const (
	JSON          Format = "json"          // ours
	CSV           Format = "csv"           // ours, with a row for each sprite
	XML           Format = "xml"           // ours
	Kurot         Format = "kurot"         // JSON; one page, never rotated
	TexturePacker Format = "texturepacker" // and Pixi; written as a hash, a file for each page
	Phaser        Format = "phaser"        // its multi-atlas JSON
	LibGDX        Format = "libgdx"        // its .atlas text, which Spine uses too
	Starling      Format = "starling"      // XML, also called Sparrow; one page
	Aseprite      Format = "aseprite"      // read only
)

// Writable lists the formats that [Write] takes.
func Writable() []Format {
	return []Format{JSON, CSV, XML, Kurot, TexturePacker, Phaser, LibGDX, Starling}
}

// Rotation returns the turn that the pixels of a rotated sprite must have on
// the page, or Upright if the format cannot say that one is rotated.
func (f Format) Rotation() atlasformat.Rotation {
	switch f {
	case Kurot, Aseprite:
		return atlasformat.Upright
	case LibGDX:
		return atlasformat.CounterClockwise
	}
	return atlasformat.Clockwise
}

// MultiPage reports whether the format can describe more than one page.
func (f Format) MultiPage() bool { return f != Kurot && f != Starling && f != Aseprite }

// Extension returns the end of the format's file names, such as ".json".
func (f Format) Extension() string {
	switch f {
	case CSV:
		return ".csv"
	case XML, Starling:
		return ".xml"
	case LibGDX:
		return ".atlas"
	}
	return ".json"
}
