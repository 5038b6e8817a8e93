package bake

import (
	"cmp"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// settleLight decides how the art's numbers become the layer's pixels, and has the draft read it so.
func (d *draft) settleLight() {
	r := &d.record
	if r.SourceSpace == imagefile.SRGB && d.art.Space == imagefile.SRGB {
		r.SourceSpace = imagefile.OwnSpace // so that turning it off gives the record of a plain bake
	}
	space := cmp.Or(r.SourceSpace, d.art.Space)
	if !d.Edits.Has(setting.SourceSpace) && space != d.art.Space && !d.sameSource() {
		d.notices.add("the layer keeps %s %s for its new art; %[1]s auto drops it", setting.SourceSpace, space)
	}
	if file, profile := d.art.Profile(); file != "" && (!profile.Linear || space != imagefile.Linear) {
		d.notices.add("%s", profile.Advice(file))
	}
	d.settleAlpha()
	lit := *d.input
	lit.art = d.art.In(imagefile.Light{Space: space, Exposure: r.Exposure, Alpha: d.layer.Alpha})
	d.input = &lit
}

// settleAlpha keeps the layer's alpha, unless its art has changed between a kind that says
// that it is premultiplied and one that does not.
func (d *draft) settleAlpha() {
	kept := d.layer.Alpha
	d.record.Premultiplied = d.art.Alpha == atlasformat.Premultiplied
	if d.record.Premultiplied != d.before.Premultiplied {
		kept = d.art.Alpha
		if d.old != nil && d.asked.Alpha == "" && kept != cmp.Or(d.old.Alpha, atlasformat.Straight) {
			d.notices.add("the layer is now %s, as its new art is; if that is wrong, give %s", kept, setting.Alpha)
		}
	}
	d.layer.Alpha = cmp.Or(d.asked.Alpha, kept, atlasformat.Straight)
}
