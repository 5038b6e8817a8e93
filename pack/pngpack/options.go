package pngpack

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/pack"
)

// Options add the kinds of file to [pack.Options]. Start from [Tight], [Kurot] or [Exact], and
// change what you need. No field has a default, so the zero Options are not valid.
type Options struct {
	pack.Options
	// File names the page, and its ending, .png or .tga in any letter case, chooses
	// the kind. With atlas.png, several pages are atlas_0.png, atlas_1.png and so on,
	// the metadata is atlas.json or the like, and the archive atlas.zip.
	File string
	// Format is that of the metadata: one of [sheet.Writable].
	Format sheet.Format
	// UVOrigin is the corner where v is 0 in the json, csv and xml formats.
	UVOrigin sheet.UVOrigin
	// Smallest compresses PNG pages a few percent better, in several times as long.
	Smallest bool
	// MaxFileBytes bounds each input file. It must be 1 or more.
	MaxFileBytes int64
}

// Tight returns [pack.Tight] with json metadata.
func Tight() Options { return preset(pack.Tight(), sheet.JSON, 256<<20) }

// Kurot returns [pack.Kurot] with Kurot's metadata and its limit on a file.
func Kurot() Options { return preset(pack.Kurot(), sheet.Kurot, 32<<20) }

// Exact returns [pack.Exact] with json metadata.
func Exact() Options { return preset(pack.Exact(), sheet.JSON, 256<<20) }

func preset(packing pack.Options, format sheet.Format, fileBytes int64) Options {
	return Options{Options: packing, File: "atlas.png", Format: format, UVOrigin: sheet.TopLeft, MaxFileBytes: fileBytes}
}

// Preset returns the options called "tight", "kurot" or "exact".
func Preset(name string) (Options, error) {
	switch name {
	case "tight":
		return Tight(), nil
	case "kurot":
		return Kurot(), nil
	case "exact":
		return Exact(), nil
	}
	return Options{}, badOption("Preset", "%q is not tight, kurot or exact", name)
}

var plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)

// Validate returns a [pack.ErrInvalidOptions] error that names the first option
// that is out of range or contradicts another.
func (o Options) Validate() error {
	switch ext := kindOf(o.File); {
	case ext != ".png" && ext != ".tga", !atlasformat.ValidName(o.base()):
		return badOption("File", "%q cannot name a page; give a name without slashes that ends in .png or .tga", o.File)
	case o.PlainNames && !plainName.MatchString(o.File):
		return badOption("File", "%q is not a plain name; use letters, digits and _ . - and start with a letter or digit", o.File)
	case !slices.Contains(sheet.Writable(), o.Format):
		return badOption("Format", "%q cannot be written; choose from %v", o.Format, sheet.Writable())
	case o.Format == sheet.Kurot && ext != ".png":
		return badOption("File", "the kurot format has only PNG pages; end the name in .png or choose another format")
	case o.Rotate && o.Format.Rotation() == atlasformat.Upright:
		return badOption("Rotate", "the %s format cannot say that a sprite is rotated; turn it off or choose another format", o.Format)
	case o.UVOrigin != sheet.TopLeft && o.UVOrigin != sheet.BottomLeft:
		return badOption("UVOrigin", "%q is not %s or %s", o.UVOrigin, sheet.TopLeft, sheet.BottomLeft)
	case o.MaxFileBytes < 1:
		return badOption("MaxFileBytes", "%d is out of range; use 1 or more", o.MaxFileBytes)
	}
	return o.Options.Validate()
}

func (o Options) base() string { return stem(o.File) }

// kindOf returns a file's ending in lower case.
func kindOf(file string) string { return strings.ToLower(path.Ext(file)) }

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func badOption(option, format string, args ...any) error {
	return &pack.Error{Code: pack.ErrInvalidOptions, Option: option, Err: fmt.Errorf(format, args...)}
}
