package atlasformat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// The fields of a layer that this package interprets.
var (
	clipFields = []string{
		"componentId", "frameCount", "fps", "durations", "loopMode", "direction",
		"pivot", "alpha", "blend", "filter", "anchors", "bakedAt",
	}
	gridFields   = []string{"layerIndex", "tileSize", "gridCols", "gridRows"}
	packedFields = []string{"width", "height", "frames"}
	layerFields  = slices.Concat(clipFields, gridFields, packedFields)
)

// extra is one call of SetExtra. An absent value deletes.
type extra struct {
	name  string
	value jsondoc.Value
}

func (l *Layer) interprets(name string) bool {
	is := func(known string) bool { return jsondoc.SameName(name, known) }
	return slices.ContainsFunc(layerFields, is) || slices.ContainsFunc(layerFieldsOf[:min(max(l.sourceVersion, 0), version)+1], func(names []string) bool { return slices.ContainsFunc(names, is) })
}

// Extra returns a field that this package does not interpret, such as
// "palette", or nil if the layer has none of exactly that name.
func (l *Layer) Extra(name string) json.RawMessage {
	if found := l.members()[name]; found != "" && !l.interprets(name) {
		return json.RawMessage(found)
	}
	return nil
}

// members returns the fields of the source, with the edits of SetExtra laid over them.
func (l *Layer) members() map[string]jsondoc.Value {
	all := maps.Collect(l.source.Members())
	for _, e := range l.extras {
		all[e.name] = e.value
	}
	return all
}

// extraNames lists the fields that [Layer.Extra] would return.
func (l *Layer) extraNames() []string {
	all := l.members()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return all[name] == "" || l.interprets(name) })
}

// SetExtra gives the layer a field that this package does not interpret, or
// deletes it if value is nil. [Manifest.Marshal] writes it where it stood, or
// else last. It refuses invalid JSON, and any spelling of a name that either
// format interprets. Copies of the layer are not affected.
func (l *Layer) SetExtra(name string, value json.RawMessage) error {
	switch {
	case l.interprets(name):
		return fmt.Errorf("extra field %q is part of the manifest format; set it through Layer, or choose another name", name)
	case !utf8.ValidString(name) || !utf8.Valid(value):
		return fmt.Errorf("extra field %q is not UTF-8; convert its name and value", name)
	}
	edit := extra{name: name}
	if value != nil {
		var compact bytes.Buffer
		if err := json.Compact(&compact, value); err != nil {
			return fmt.Errorf("extra field %q is not valid JSON (%w); make it with json.Marshal", name, err)
		}
		value = bytes.TrimSpace(value)
		if bytes.ContainsAny(value, "\r\n") {
			value = compact.Bytes() // its own indent and line ends would not match the file's
		}
		edit.value = jsondoc.Value(value)
	}
	l.extras = append(slices.Clip(l.extras), edit)
	return nil
}
