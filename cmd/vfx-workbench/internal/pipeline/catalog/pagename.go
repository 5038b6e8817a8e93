package catalog

import (
	"crypto/sha256"
	"fmt"
	"regexp"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// PageName names a compacted page after its content. So the old manifest's pages stay
// right until the new manifest lands, and no cache can pair one with the other's.
func PageName(index int, codec atlasformat.Codec, data []byte) string {
	if codec == "" {
		return fmt.Sprintf("%d.%s.png", index, PageHash(data))
	}
	return fmt.Sprintf("%d.%s.%s.ktx2", index, PageHash(data), codec)
}

// MotionPageName is [PageName] for a page of motion vectors.
func MotionPageName(index int, data []byte) string {
	return fmt.Sprintf("%d.%s%s", index, PageHash(data), atlasformat.MotionSuffix)
}

// PageHash returns the hash that [PageName] gives a file.
func PageHash(data []byte) string { return fmt.Sprintf("%.4x", sha256.Sum256(data)) }

var pageNames = regexp.MustCompile(`^\d+\.([0-9a-f]{8})\.(?:png|motion\.png|(?:bc7|bc3|astc)\.ktx2)$`)

// HashInName returns the hash in a name that [PageName] made, and "" for any other.
func HashInName(name string) string {
	if match := pageNames.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return ""
}
