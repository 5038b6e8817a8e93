package bake

import (
	"cmp"
	"context"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// settleLight decides how the art's numbers become the layer's pixels, and has the draft read it so.
func (d *draft) settleLight(ctx context.Context, count int) error {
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
	light := imagefile.Light{Space: space, Exposure: r.Exposure, Alpha: d.layer.Alpha}
	d.art.Relight(light)
	peak, err := d.choosePeak(ctx, space, count)
	if peak.Curves() {
		light.Peak, r.Curve, r.Multiplied = peak, peak, d.layer.Alpha != atlasformat.Premultiplied
		d.layer.Alpha = atlasformat.Premultiplied
		d.art.Relight(light)
	}
	if r.Curve != d.before.Curve || d.Edits.Has(setting.Peak) { // otherwise any that the artist set stays
		d.layer.Peak = float64(r.Curve)
	}
	return err
}

// choosePeak goes by the frames that are kept, of which there are at most count unless that is 0.
func (d *draft) choosePeak(ctx context.Context, space imagefile.Space, count int) (imagefile.Peak, error) {
	r := &d.record
	if canExceed := d.art.Space == imagefile.Linear || r.Exposure > 0; r.Peak != 0 || space != imagefile.Linear || !canExceed {
		return r.Peak, nil
	}
	first, end := 0, len(d.art.Sizes)
	if !r.Sheet {
		end = min(end, cmp.Or(count, end), cmp.Or(r.Range.End, end))
		first = min(r.Range.First, end)
	}
	peak, err := d.art.Peak(ctx, first, end)
	// A layer that was baked clipped keeps its look for as long as it has the same light.
	sameLight := d.before.SHA256 == r.SHA256 && d.before.Exposure == r.Exposure && d.before.SourceSpace == r.SourceSpace && d.before.Layer == r.Layer
	switch {
	case !peak.Curves():
	case sameLight && !d.before.Curve.Curves() && !d.Edits.Has(setting.Peak):
		d.notices.add("the art is up to %g times as bright as white, which the layer clips; %s auto keeps that light", peak, setting.Peak)
		return 0, err
	case peak != d.before.Curve && peak >= atlasformat.MostPeak:
		d.notices.add("the layer keeps light up to %g times white, and any that is brighter is clipped; a lower %s keeps it", peak, setting.Exposure)
	case peak != d.before.Curve:
		d.notices.add("the layer keeps light up to %g times white, for a renderer that lights in linear space; %s 1 clips it", peak, setting.Peak)
	}
	return peak, err
}

// settleAlpha keeps the layer's alpha, unless its art has changed between a kind that says
// that it is premultiplied and one that does not.
func (d *draft) settleAlpha() {
	kept := d.layer.Alpha
	if d.before.Multiplied {
		kept = atlasformat.Straight
	}
	d.record.Premultiplied = d.art.Alpha == atlasformat.Premultiplied
	if d.record.Premultiplied != d.before.Premultiplied {
		kept = d.art.Alpha
		if d.old != nil && d.asked.Alpha == "" && kept != cmp.Or(d.old.Alpha, atlasformat.Straight) {
			d.notices.add("the layer is now %s, as its new art is; if that is wrong, give %s", kept, setting.Alpha)
		}
	}
	d.layer.Alpha = cmp.Or(d.asked.Alpha, kept, atlasformat.Straight)
}
