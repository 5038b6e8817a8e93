package atlasformat

import (
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

const maxMotionRange = 16384 // texels; no canvas is larger

func (p *parser) readMotionPages(root fields) {
	listed := root.list("motionPages", optional)
	if listed != "" {
		p.each(root, motionPagesField, p.limits.Layers, "Layers", func(_ int, f fields) {
			p.manifest.MotionPages = append(p.manifest.MotionPages, readPageImage(f))
		})
	}
	p.manifest.sourceMotionPages = slices.Clone(p.manifest.MotionPages)
	p.motionPages = pageList{motionPagesField, p.manifest.MotionPages, listed.Len() == len(p.manifest.MotionPages)}
}

func (p *parser) readMotion(layer fields, l *Layer) {
	f, ok := layer.nested("motion")
	if !ok {
		return
	}
	if l.MotionRange, ok = f.number("range", required); ok && (l.MotionRange <= 0 || l.MotionRange > maxMotionRange) {
		f.problem("range", "is %g; it must be above 0 and at most %d, so bake the layer again", l.MotionRange, maxMotionRange)
	}
	if !l.IsPacked() {
		return
	}
	if frames := f.list("frames", required); frames.Len() != l.FrameCount {
		if frames != "" {
			f.problem("frames", "has %d entries for %d frames; give one for each frame", frames.Len(), l.FrameCount)
		}
		return
	}
	canvas := MotionCanvas(texels(l.Width, l.Height, l.TexelSize, l.TexelOrigin))
	p.each(f, "frames", l.FrameCount, "Frames", func(_ int, f fields) {
		frame := readFrame(f, canvas, p.motionPages)
		if frame.Rotation != Upright {
			f.problem("rotated", "is true, but vectors are stored upright; compact the atlas again")
		}
		l.MotionFrames = append(l.MotionFrames, frame)
	})
	l.sourceMotion = slices.Clone(l.MotionFrames)
}

// checkCompanions refuses a grid layer whose image would be another's vectors.
func (p *parser) checkCompanions(root fields) {
	companions := map[string]string{}
	for i := range p.manifest.Layers {
		if l := &p.manifest.Layers[i]; l.HasMotion() {
			companions[strings.ToLower(l.ComponentID+MotionSuffix)] = l.ComponentID
		}
	}
	for i := 0; i < len(p.manifest.Layers) && len(companions) > 0; i++ {
		id := p.manifest.Layers[i].ComponentID
		if owner, taken := companions[strings.ToLower(id)+".png"]; taken {
			root.problem("layers", "has %s, whose image would be the motion vectors of %s; give one of them another id",
				jsondoc.String(id).Brief(), jsondoc.String(owner).Brief())
		}
	}
}
