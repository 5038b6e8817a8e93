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
	motionPagesField  = "motionPages"  // of the manifest
	codecsField       = "codecs"       // of a page
	texelSizeField    = "texelSize"    // of a layer
	motionField       = "motion"       // of a layer
)

// neededVersion returns the lowest version that can say all that m does.
func (m *Manifest) neededVersion() int {
	isNew := func(l Layer) bool { return l.HasMotion() || m.Format == Packed && scaled(l.TexelSize) }
	if len(m.Codecs()) > 0 || slices.ContainsFunc(m.Layers, isNew) {
		return 2
	}
	return 1
}

// checkUpgrade refuses to give a meaning to a field that is the user's own.
func (m *Manifest) checkUpgrade() error {
	report := &Error{}
	clash := func(clip, path, name string, reserved ...string) {
		if slices.ContainsFunc(reserved, func(ours string) bool { return jsondoc.SameName(name, ours) }) {
			message := fmt.Sprintf("%s%.40q is a field of your own, but an atlas with scaled clips, codecs or motion vectors needs that name; rename it", path, name)
			report.Problems = append(report.Problems, Problem{Clip: clip, Message: message})
		}
	}
	if m.sourceVersion == 1 {
		for name := range m.source.Members() {
			clash("", "", name, linearBlocksField, motionPagesField)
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
			clash(l.ComponentID, fmt.Sprintf("layers[%d] %.40q: ", i, l.ComponentID), name, texelSizeField, motionField)
		}
	}
	if len(report.Problems) > 0 {
		return report
	}
	return nil
}
