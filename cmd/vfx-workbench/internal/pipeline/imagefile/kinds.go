package imagefile

import (
	"path/filepath"
	"strings"
)

// Kinds names the kinds of image that count in any folder, and AllKinds all that can be read, for messages.
const (
	Kinds    = "PNG, TGA, JPEG, WebP or GIF"
	AllKinds = "PNG, TGA, JPEG, WebP, GIF, TIFF, BMP, EXR or video"
)

// Rank orders the kinds of art. Among several files only those of the lowest rank count, so a
// master in EXR or a preview in MP4 can lie beside the frames.
type Rank int

// The ranks, lowest first.
const (
	Everyday Rank = iota
	Master
	Video
	NotArt
)

// RankOf goes by a file's name. A hidden file is NotArt.
func RankOf(name string) Rank {
	if strings.HasPrefix(filepath.Base(name), ".") {
		return NotArt
	}
	return rankOfExtension(name)
}

func rankOfExtension(name string) Rank {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png", ".tga", ".jpg", ".jpeg", ".webp", ".gif":
		return Everyday
	case ".tif", ".tiff", ".bmp", ".exr":
		return Master
	case ".mov", ".mp4", ".m4v", ".webm", ".mkv", ".apng":
		return Video
	}
	return NotArt
}

// IsImage reports whether a file is named as one of [Kinds], and is not hidden.
func IsImage(name string) bool { return RankOf(name) == Everyday }

// IsStill is [IsImage] for TIFF, BMP and EXR too.
func IsStill(name string) bool { return RankOf(name) <= Master }

// IsArt is [IsImage] for all of [AllKinds].
func IsArt(name string) bool { return RankOf(name) != NotArt }

// IsVideo goes by the name. Such a file may be far larger than an image, and is never read whole.
func IsVideo(file string) bool {
	return rankOfExtension(file) == Video && !strings.EqualFold(filepath.Ext(file), ".apng")
}
