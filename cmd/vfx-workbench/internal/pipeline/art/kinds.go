package art

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Kinds names the kinds of image that count in any folder, and AllKinds all that can be read, for messages.
const (
	Kinds    = "PNG, TGA, JPEG, WebP or GIF"
	AllKinds = "PNG, TGA, JPEG, WebP, GIF, TIFF, BMP, EXR or video"
)

// rank orders the kinds of art. Among several files only those of the lowest rank count, so a
// master in EXR or a preview in MP4 can lie beside the frames.
type rank int

const (
	everyday rank = iota
	master
	video
	notArt
)

func rankOf(name string) rank {
	if strings.HasPrefix(filepath.Base(name), ".") {
		return notArt
	}
	return rankOfExtension(name)
}

func rankOfExtension(name string) rank {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png", ".tga", ".jpg", ".jpeg", ".webp", ".gif":
		return everyday
	case ".tif", ".tiff", ".bmp", ".exr":
		return master
	case ".mov", ".mp4", ".m4v", ".webm", ".mkv", ".apng":
		return video
	}
	return notArt
}

// IsImage reports whether a file is named as one of [Kinds], and is not hidden.
func IsImage(name string) bool { return rankOf(name) == everyday }

// IsStill is [IsImage] for TIFF, BMP and EXR too.
func IsStill(name string) bool { return rankOf(name) <= master }

// IsArt is [IsImage] for all of [AllKinds].
func IsArt(name string) bool { return rankOf(name) != notArt }

// WouldCount reports whether [List] would take a file of this name, if it were added to its folder.
func WouldCount(file string) bool {
	entries, _ := os.ReadDir(filepath.Dir(file)) // nothing outranks it in a folder that is not there
	return IsArt(file) && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() && rankOf(e.Name()) < rankOf(file) })
}

// keepLowestRank drops the files that others outrank.
func keepLowestRank(files []string) []string {
	lowest := notArt
	for _, file := range files {
		lowest = min(lowest, rankOf(file))
	}
	return slices.DeleteFunc(files, func(file string) bool { return rankOf(file) != lowest })
}
