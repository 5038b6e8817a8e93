package atlasformat

import (
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat/internal/jsondoc"
)

// Version 1 lets people keep fields of any name. So the fields below have their
// meaning only under version 2, which is written only when one of them is in use.
const (
	linearBlocksField = "linearBlocks" // of the manifest
	codecsField       = "codecs"       // of a page
	texelSizeField    = "texelSize"    // of a layer
)

// neededVersion returns the lowest version that can say all that m does.
func (m *Manifest) neededVersion() int {
	if len(m.Codecs()) > 0 || m.Format == Packed && slices.ContainsFunc(m.Layers, func(l Layer) bool { return scaled(l.TexelSize) }) {
		return 2
	}
	return 1
}

// checkUpgrade refuses to give a meaning to a field that is the user's own.
func (m *Manifest) checkUpgrade() error {
	report := &Error{}
	clash := func(clip, path, name, reserved string) {
		if jsondoc.SameName(name, reserved) {
			message := fmt.Sprintf("%s%.40q is a field of your own, but a scaled or compressed atlas needs that name; rename it", path, name)
			report.Problems = append(report.Problems, Problem{Clip: clip, Message: message})
		}
	}
	if m.sourceVersion == 1 {
		for name := range m.source.Members() {
			clash("", "", name, linearBlocksField)
		}
	}
	if m.sourceVersion == 1 && m.sourcePages != nil {
		pages := slices.Collect(jsondoc.Edit(m.source, jsondoc.Style{}).Get("pages").Items())
		for i, page := range pages {
			for name := range page.Members() {
				clash("", fmt.Sprintf("pages[%d].", i), name, codecsField)
			}
		}
	}
	for i := range m.Layers {
		l := &m.Layers[i]
		for _, name := range l.extraNames() {
			clash(l.ComponentID, fmt.Sprintf("layers[%d] %.40q: ", i, l.ComponentID), name, texelSizeField)
		}
	}
	if len(report.Problems) > 0 {
		return report
	}
	return nil
}
