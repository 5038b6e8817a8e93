package sheet

import "cmp"

func (r *reader) readPhaser(root record) Format {
	root.each("textures", func(_ string, texture record) { r.readTexture(texture, texture, readFrame) })
	return Phaser
}

func writePhaser(s *Sheet) []byte {
	var textures []member
	for i, sprites := range s.byPage() {
		var frames []member
		for _, sprite := range sprites {
			frames = append(frames, inline("", append([]member{text("filename", sprite.Name)}, frameFields(sprite, "pivot")...)...))
		}
		textures = append(textures, block("", append(textureFields(s.Pages[i], decimal("scale", cmp.Or(s.Scale, 1))), list("frames", frames...))...))
	}
	return document(list("textures", textures...), inline("meta", application()...))
}
