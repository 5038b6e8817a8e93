// Package pagename names a compacted page after its content. So the old manifest's pages stay
// right until the new manifest lands, and no cache can pair one with the other's.
package pagename

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
)

// Of names a page of blocks, or a PNG if the codec is empty.
func Of(index int, codec atlasformat.Codec, data []byte) string {
	return fmt.Sprintf("%d.%s%s", index, Hash(data), suffix(codec))
}

// OfMotion names a page of motion vectors.
func OfMotion(index int, data []byte) string {
	return fmt.Sprintf("%d.%s%s", index, Hash(data), atlasformat.MotionSuffix)
}

func suffix(codec atlasformat.Codec) string {
	if codec == "" {
		return ".png"
	}
	return "." + string(codec) + ".ktx2"
}

// Hash returns the hash that a file has in its name.
func Hash(data []byte) string { return fmt.Sprintf("%.4x", sha256.Sum256(data)) }

var hashed = regexp.MustCompile(`^\d+\.([0-9a-f]{8})(\..*)$`)

// HashIn returns the hash in a name that this package made, and "" for any other.
func HashIn(name string) string {
	match := hashed.FindStringSubmatch(name)
	if match == nil {
		return ""
	}
	isSuffixOf := func(codec atlasformat.Codec) bool { return match[2] == suffix(codec) }
	if match[2] == atlasformat.MotionSuffix || isSuffixOf("") || slices.ContainsFunc(blocks.Names(), isSuffixOf) {
		return match[1]
	}
	return ""
}
