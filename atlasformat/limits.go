package atlasformat

import (
	"cmp"
	"fmt"
)

// Limits bound what one atlas may cost, so that a wrong or hostile file is
// refused before it takes memory. A zero field has the default shown.
// [Limits.Parse] applies the first four; package loader applies them all.
type Limits struct {
	MetadataBytes int64 // the manifest file: 16 MiB
	Depth         int   // its nesting: 64
	Layers        int   // slices of the texture array: 2,048
	Frames        int   // stored frames of all clips together: 65,536
	FileBytes     int64 // one image file: 256 MiB
	ImageSide     int   // an image's or a canvas's width or height: 16,384
	DecodedBytes  int64 // the pixels of all images together: 2 GiB
	TextureBytes  int64 // the texture array, without mipmaps: 2 GiB
}

// WithDefaults returns l with each zero field set to its default.
func (l Limits) WithDefaults() Limits {
	return Limits{
		MetadataBytes: cmp.Or(l.MetadataBytes, 16<<20),
		Depth:         cmp.Or(l.Depth, 64),
		Layers:        cmp.Or(l.Layers, 2048),
		Frames:        cmp.Or(l.Frames, 65536),
		FileBytes:     cmp.Or(l.FileBytes, 256<<20),
		ImageSide:     cmp.Or(l.ImageSide, 16384),
		DecodedBytes:  cmp.Or(l.DecodedBytes, 2<<30),
		TextureBytes:  cmp.Or(l.TextureBytes, 2<<30),
	}
}

// LimitError reports input that is past one of the [Limits]. Find it with
// errors.As, in an [*Error] too.
type LimitError struct {
	// Limit is the name of the field of Limits, such as "FileBytes".
	Limit string
	// Message says what is too large, and how to make it smaller. It suits
	// people who cannot raise the limit.
	Message string
}

// Error returns the Message, with the advice to raise the limit.
func (e *LimitError) Error() string { return e.Message + " or raise Limits." + e.Limit }

func pastLimit(limit, format string, args ...any) *LimitError {
	return &LimitError{Limit: limit, Message: fmt.Sprintf(format, args...)}
}
