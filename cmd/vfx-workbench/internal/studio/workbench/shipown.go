package workbench

import (
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// ownShipping is a clip's own quality and least scale.
var ownShipping = &Setting{
	Name: "Shipping",
	get:  func(l *atlasformat.Layer) any { return l.Ship },
	set:  func(l *atlasformat.Layer, v any) { l.Ship = v.(atlasformat.Ship) },
	merge: func(base, mine, theirs any) (any, bool) {
		b, m, t := base.(atlasformat.Ship), mine.(atlasformat.Ship), theirs.(atlasformat.Ship)
		quality, qualityClashes := mergeValue(b.Quality, m.Quality, t.Quality)
		scale, scaleClashes := mergeValue(b.MinScale, m.MinScale, t.MinScale)
		return atlasformat.Ship{Quality: quality, MinScale: scale}, qualityClashes || scaleClashes
	},
}

// SetOwnShipping gives the clip a quality and a least scale of its own, as they were typed. Empty text means none.
func (i Item) SetOwnShipping(decibels, leastScale string) (err error) {
	var o compact.Options
	if strings.TrimSpace(decibels) != "" {
		err = compact.Table.Find(setting.Quality).Set(&o, decibels)
	}
	if strings.TrimSpace(leastScale) != "" && err == nil {
		err = compact.Table.Find(setting.Scale).Set(&o, leastScale)
	}
	if err == nil {
		i.edit(ownShipping, atlasformat.Ship{Quality: float64(o.Quality), MinScale: o.Scale})
	}
	return err
}

// unsavedShipping returns those edits by the clips' names, so that the panel can show their result before they are saved.
func (s *Shipper) unsavedShipping() map[string]atlasformat.Ship {
	own := map[string]atlasformat.Ship{}
	for _, d := range s.ws.Documents {
		for key, value := range d.edits {
			if key.setting == ownShipping {
				own[Item{Document: d, ID: key.id}.Name()] = value.(atlasformat.Ship)
			}
		}
	}
	return own
}

// HasAllEdits reports whether the shipment shows every edit that is not saved.
func (s *Shipper) HasAllEdits() bool {
	edits := 0
	for _, d := range s.ws.Documents {
		if d.Dirty() {
			edits += len(d.edits)
		}
	}
	return edits <= len(s.own)
}
