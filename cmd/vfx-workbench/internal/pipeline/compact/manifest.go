package compact

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/loader"
)

// manifestOf returns the atlas's manifest, or one made from its clips.
func manifestOf(atlas *loader.Atlas) (*atlasformat.Manifest, error) {
	if !atlasformat.ValidName(atlas.Category) {
		return nil, fmt.Errorf("category %q cannot name a file; name the input <category>%s", atlas.Category, atlasformat.Suffix)
	}
	if atlas.Manifest == nil {
		return catalog.ManifestOf(atlas), nil
	}
	for i := range atlas.Manifest.Layers {
		if l := &atlas.Manifest.Layers[i]; check.UnreadShip(l) {
			return nil, fmt.Errorf(`layers[%d] %q: "ship" is read only from version 3 on; set "version": 3 at the top of the manifest, or rename the field`, i, l.ComponentID)
		}
	}
	if m := atlas.Manifest; m.Format == atlasformat.Grid {
		return m, checkClashes(m)
	}
	return atlas.Manifest, nil
}

// checkClashes refuses a grid manifest's own fields whose names the packed
// format needs, since their values would be lost.
func checkClashes(m *atlasformat.Manifest) error {
	type object = map[string]json.RawMessage
	var top object
	var layers []object
	data, err := m.Marshal()
	if err == nil {
		err = errors.Join(json.Unmarshal(data, &top), json.Unmarshal(top["layers"], &layers))
	}
	if err != nil {
		return err
	}
	var clashes []error
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	lookAt := func(path string, fields object, harmless map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			same, needed := harmless[strings.ToLower(plain.Replace(name))]
			if value := string(fields[name]); needed && value != same && value != "null" {
				clashes = append(clashes, fmt.Errorf("%s%q is a field that %s needs for itself; rename it", path, name, atlasformat.Packed))
			}
		}
	}
	lookAt("", top, map[string]string{"pages": ""})
	if slices.ContainsFunc(m.Layers, func(l atlasformat.Layer) bool { return l.HasMotion() }) {
		lookAt("", top, map[string]string{"motionpages": ""})
	}
	for i, fields := range layers {
		tile := fmt.Sprint(m.Layers[i].TileSize)
		lookAt(fmt.Sprintf("layers[%d] %q: ", i, m.Layers[i].ComponentID), fields, map[string]string{"width": tile, "height": tile, "frames": ""})
	}
	return errors.Join(clashes...)
}

// storedClips returns the clips with their frames as listed, not as played.
func storedClips(m *atlasformat.Manifest) []atlasformat.Clip {
	forward := atlasformat.Manifest{Layers: slices.Clone(m.Layers)}
	for i := range forward.Layers {
		forward.Layers[i].Direction = atlasformat.Forward
	}
	return forward.Clips()
}

// marshalPacked returns source with these pages, and a clip's frames for each layer.
func marshalPacked(source *atlasformat.Manifest, pages, motionPages []atlasformat.Page, clips []atlasformat.Clip, o Options) (data []byte, err error) {
	m := new(*source)
	m.Layers = slices.Clone(m.Layers)
	if m.Format == atlasformat.Packed {
		if m, err = moveFramesAside(m, len(pages), len(motionPages)); err != nil {
			return nil, err
		}
	}
	m.Format, m.Pages, m.MotionPages = atlasformat.Packed, pages, motionPages
	m.LinearBlocks, m.SRGBOnly = o.Linear, o.srgbOnly
	for i := range m.Layers {
		l := &m.Layers[i]
		provenance.Forget(l)
		l.Width, l.Height = l.Canvas()
		l.Frames, l.TexelSize, l.TexelOrigin = clips[i].Frames, clips[i].TexelSize, clips[i].TexelOrigin
		l.Ship = atlasformat.Ship{} // it is spent, and would keep an older game from reading the manifest
		if motion := clips[i].Motion; motion != nil {
			l.MotionRange, l.MotionFrames = motion.Range, nil
			for _, f := range motion.Fields {
				l.MotionFrames = append(l.MotionFrames, f.Frame)
			}
		}
	}
	if data, err = m.Marshal(); err == nil {
		_, err = atlasformat.Parse(data) // Marshal knows no limits
	}
	return data, err
}

// moveFramesAside moves a packed manifest's frames to a page that neither it nor the result
// has. Marshal takes a frame that lands where another lay for that other, and
// would give it the other's unknown fields.
func moveFramesAside(m *atlasformat.Manifest, newPages, newMotionPages int) (*atlasformat.Manifest, error) {
	spare := max(len(m.Pages), newPages)
	for m.Pages = slices.Clone(m.Pages); len(m.Pages) <= spare; {
		page := atlasformat.Page{File: fmt.Sprintf("spare page %d", len(m.Pages)), Width: ktx2.SideStep, Height: ktx2.SideStep}
		for _, codec := range m.Codecs() {
			page.Codecs.Set(codec, page.File)
		}
		m.Pages = append(m.Pages, page)
	}
	spareMotion := max(len(m.MotionPages), newMotionPages)
	for m.MotionPages = slices.Clone(m.MotionPages); newMotionPages > 0 && len(m.MotionPages) <= spareMotion; {
		m.MotionPages = append(m.MotionPages, atlasformat.Page{File: fmt.Sprintf("spare vectors %d", len(m.MotionPages)), Width: 1, Height: 1})
	}
	for i := range m.Layers {
		l := &m.Layers[i]
		l.Frames = slices.Repeat([]atlasformat.Frame{{Layer: spare, W: 1, H: 1}}, l.FrameCount)
		if l.HasMotion() {
			l.MotionFrames = slices.Repeat([]atlasformat.Frame{{Layer: spareMotion, W: 1, H: 1}}, l.FrameCount)
		}
	}
	data, err := m.Marshal()
	if err != nil {
		return nil, err
	}
	return atlasformat.Limits{Layers: len(m.Pages) + len(m.MotionPages) + len(m.Layers), MetadataBytes: int64(len(data))}.Parse(data)
}

// manifestText returns all that a manifest says.
func manifestText(m *atlasformat.Manifest) string {
	if data, err := m.Marshal(); err == nil {
		return string(data)
	}
	return fmt.Sprint(m.Layers) // it was made from clips, and lists no pages
}

// pagesOf lists the files of a packed manifest in every form.
func pagesOf(m *atlasformat.Manifest) (names []string) {
	for _, page := range m.MotionPages {
		names = append(names, page.File)
	}
	for _, page := range m.Pages {
		names = append(names, page.File)
		for _, codec := range m.Codecs() {
			names = append(names, page.Codecs.File(codec))
		}
	}
	return names
}
