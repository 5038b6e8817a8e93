package atlasformat

import (
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// People may keep fields of any name. So the fields below have their meaning only from some
// version on, and a version is written only when one of its fields is in use.
const (
	linearBlocksField = "linearBlocks" // of the manifest, from version 2
	motionPagesField  = "motionPages"  // likewise
	codecsField       = "codecs"       // of a page, from version 2

	texelSizeField, motionField            = "texelSize", "motion"
	texelOriginField, peakField, shipField = "texelOrigin", "peak", "ship"
)

// layerFieldsOf lists the fields of a layer that came with each version.
var layerFieldsOf = [version + 1][]string{2: {texelSizeField, motionField}, 3: {texelOriginField, peakField, shipField}}

// neededVersion returns the lowest version that can say all that m does.
func (m *Manifest) neededVersion() int {
	needed := 1
	if len(m.Codecs()) > 0 {
		needed = 2
	}
	for i := range m.Layers {
		switch l := &m.Layers[i]; {
		case l.hasPeak() || l.Ship != Ship{} || m.Format == Packed && l.TexelOrigin != Point{}:
			return 3
		case l.HasMotion() || m.Format == Packed && scaled(l.TexelSize):
			needed = 2
		}
	}
	return needed
}

func (l *Layer) hasPeak() bool { return l.Peak != 0 && l.Peak != 1 }

// checkUpgrade refuses to give a meaning to a field that is the user's own.
func (m *Manifest) checkUpgrade(needed int) error {
	report := &Error{}
	with := [...]string{2: "scaled clips, codecs or motion vectors", 3: "a peak, a clip's own shipping or enlarged pixel art"}[needed]
	clash := func(clip, path, name string, reserved ...string) {
		if slices.ContainsFunc(reserved, func(ours string) bool { return jsondoc.SameName(name, ours) }) {
			message := fmt.Sprintf("%s%.40q is a field of your own, but an atlas with %s needs that name; rename it", path, name, with)
			report.Problems = append(report.Problems, Problem{Clip: clip, Message: message})
		}
	}
	if m.sourceVersion == 1 {
		for name := range m.source.Members() {
			clash("", "", name, linearBlocksField, motionPagesField)
		}
	}
	if m.sourceVersion == 1 && m.sourcePages != nil {
		for i, page := range slices.Collect(m.source.Get("pages").Items()) {
			for name := range page.Members() {
				clash("", fmt.Sprintf("pages[%d].", i), name, codecsField)
			}
		}
	}
	for i := range m.Layers {
		l := &m.Layers[i]
		for _, name := range l.extraNames() {
			clash(l.ComponentID, fmt.Sprintf("layers[%d] %.40q: ", i, l.ComponentID), name, slices.Concat(layerFieldsOf[:needed+1]...)...)
		}
	}
	if len(report.Problems) > 0 {
		return report
	}
	return nil
}
