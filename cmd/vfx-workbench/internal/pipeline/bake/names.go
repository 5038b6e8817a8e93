package bake

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// notOnWindows matches a path with a character that Windows forbids, a name that
// ends in a dot or a space, or a device's name, whatever its extension.
var notOnWindows = regexp.MustCompile(`(?i)[<>:"|?*\x00-\x1f]|[. ]/|(^|/)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *[./]`)

// The go command takes only letters, ASCII digits and these signs in the name of an
// embedded file. In an embedded folder, it passes over names that look hidden.
var (
	notEmbeddable = regexp.MustCompile(`[^\pL0-9/!#$%&()+,\-.=@\[\]^_{}~ ]`)
	hiddenToEmbed = regexp.MustCompile(`(^|/)[._]`)
)

// addNameTrouble warns of an image's name that will fail somewhere else.
func (n *notices) addNameTrouble(name string) {
	const remedy = "remove the layer, and bake it under another name"
	switch sign := notEmbeddable.FindString(name); {
	case notOnWindows.MatchString(name):
		n.add("Windows cannot hold a file called %s, so a checkout there will fail, and go:embed may refuse it; %s", name, remedy)
	case sign != "":
		n.add("go:embed refuses a file called %s, because of its %q; to embed the atlas, %s", name, sign, remedy)
	case hiddenToEmbed.MatchString(name):
		n.add("go:embed leaves %s out of a folder, since a name in it starts with _ or a dot; start the pattern with all:, or %s", name, remedy)
	}
}

// spell returns the one of existing that is name in any Unicode normalization, or
// else name in NFC. So a stored name keeps its file, and a new one is as most systems type it.
func spell(name string, existing []string) string {
	if slices.Contains(existing, name) {
		return name
	}
	name = norm.NFC.String(name)
	if i := slices.IndexFunc(existing, func(other string) bool { return norm.NFC.String(other) == name }); i >= 0 {
		return existing[i]
	}
	return name
}

func spellCategory(root, name string) (string, error) {
	entries, _ := os.ReadDir(root) // the root may be new
	var existing []string
	for _, entry := range entries {
		if other, ok := strings.CutSuffix(entry.Name(), atlasformat.Suffix); ok {
			existing = append(existing, other)
		}
	}
	name = spell(name, existing)
	if i := slices.IndexFunc(existing, func(other string) bool { return other != name && oneFileName(other, name) }); i >= 0 {
		return "", fmt.Errorf("%s: category %q differs from %q only in letter case; use that spelling or another name",
			filepath.Join(root, name+atlasformat.Suffix), name, existing[i])
	}
	return name, nil
}

func (c *category) spell(id string) string {
	if c.find(id) >= 0 {
		return id
	}
	existing := make([]string, len(c.Layers))
	for i := range c.Layers {
		existing[i] = c.Layers[i].ComponentID
	}
	return spell(id, existing)
}

// refuseSharingFiles refuses a layer whose file would be another's on some disk.
func (c *category) refuseSharingFiles(id string, hasMotion bool) error {
	vectors := func(id string) string {
		return id + strings.TrimSuffix(provenance.Vectors.Suffix(), provenance.Frames.Suffix())
	}
	ownVectors := vectors(id)
	for i := range c.Layers {
		switch other := &c.Layers[i]; {
		case oneFileName(other.ComponentID, id) && norm.NFC.String(other.ComponentID) != norm.NFC.String(id):
			return fmt.Errorf("%s: id %q differs from %q only in letter case; use that spelling or another id", c.file(), id, other.ComponentID)
		case other.HasMotion() && oneFileName(vectors(other.ComponentID), id) || hasMotion && oneFileName(ownVectors, other.ComponentID):
			return fmt.Errorf("%s: %q and %q would share a file, as the image of one and the motion vectors of the other; choose another id",
				c.file(), id, other.ComponentID)
		}
	}
	return nil
}

// oneFileName reports whether some file systems take two names for the same.
func oneFileName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }
