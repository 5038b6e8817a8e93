package effectfile

import (
	"encoding/json"
	"image/color"
)

type schema = map[string]any

// Schema returns the JSON schema of the file, which is effect/effects.schema.json.
func Schema() ([]byte, error) {
	fields := schema{}
	for i := range Fields {
		s := Fields[i].schema()
		s["description"], fields[Fields[i].Name] = Fields[i].Help, s
	}
	fields["clip"].(schema)["pattern"] = "^[^/]+/.+"
	cue := object(schema{"name": schema{"type": "string", "minLength": 1}, "at": Range{0, MostSeconds}.schema()}, "name")
	effect := object(schema{"emitters": list(object(fields, "clip"), 0, MostEmitters), "cues": list(cue, 0, MostCues)}, "emitters")
	root := object(schema{
		"version": schema{"const": version},
		"ramps":   schema{"type": "object", "maxProperties": MostRamps, "additionalProperties": list(colorSchema(), 2, MostColors)},
		"effects": schema{"type": "object", "maxProperties": MostEffects, "propertyNames": schema{"pattern": "^[^/]+$"}, "additionalProperties": effect},
	}, "effects")
	root["$schema"], root["title"] = "https://json-schema.org/draft/2020-12/schema", "vfxatlas effects"
	root["description"] = "Times are in seconds, angles in degrees and lengths in pixels. Fields not listed here are allowed, and kept by every rewrite."
	data, err := json.MarshalIndent(root, "", "  ")
	return append(data, '\n'), err
}

func (f *Field) schema() schema {
	number := f.Bounds.schema()
	switch f.Of(new(Emitter)).(type) {
	case *string:
		if f.Words != nil {
			return schema{"enum": f.Words}
		}
		return schema{"type": "string"}
	case *bool:
		return schema{"type": "boolean"}
	case *int:
		number["type"] = "integer"
	case *Range:
		return schema{"anyOf": []schema{number, list(number, 2, 2)}}
	case *Vector:
		return schema{"type": "object", "properties": schema{"x": number, "y": number, "z": number}, "additionalProperties": false}
	case *color.NRGBA:
		return colorSchema()
	case *Curve:
		return keysSchema(number)
	case *Gradient:
		return keysSchema(colorSchema())
	}
	return number
}

func (r Range) schema() schema {
	return schema{"type": "number", "minimum": r.Least, "maximum": r.Most}
}

func colorSchema() schema {
	return schema{"type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}
}

func keysSchema(value schema) schema {
	return list(schema{"type": "array", "prefixItems": []schema{Range{0, 1}.schema(), value}, "minItems": 2, "maxItems": 2}, 0, MostKeys)
}

func list(items schema, least, most int) schema {
	return schema{"type": "array", "items": items, "minItems": least, "maxItems": most}
}

func object(properties schema, required ...string) schema {
	return schema{"type": "object", "properties": properties, "required": required}
}
