package guarded

import (
	"encoding/json"
	"errors"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// Manifest reads the bytes for [ParseManifest].
var Manifest = Reader{Metadata.Most, advice.Textf("a manifest has at most %s, so move it away, or choose another category", bytesize.Brief(Metadata.Most))}

// ErrOtherJSON is in the error for a file that is only named like a manifest, as web projects have them.
var ErrOtherJSON = errors.New("it is JSON of another kind")

// ReadManifest reads a manifest on disk, without its images.
func ReadManifest(file string) (*atlasformat.Manifest, error) {
	data, err := Manifest.File(file)
	if err != nil {
		return nil, err
	}
	return ParseManifest(file, data)
}

// ParseManifest is the tool's one reader of manifests. Its errors name the file.
func ParseManifest(file string, data []byte) (*atlasformat.Manifest, error) {
	m, err := atlasformat.Parse(data)
	if err != nil && json.Valid(data) && !errors.As(err, new(*atlasformat.LimitError)) {
		if _, kind := sheet.Read("only.json", func(string) ([]byte, error) { return data, nil }, atlasformat.Limits{}); !errors.Is(kind, sheet.ErrManifest) {
			return nil, advice.Errorf("%s is no atlas's manifest: %w; move it away, or choose another category", file, ErrOtherJSON)
		}
	}
	return m, Naming(file, err)
}

// Naming has the problems of an invalid manifest name this file.
func Naming(file string, err error) error {
	if invalid, ok := errors.AsType[*atlasformat.Error](err); ok {
		invalid.File = file
	}
	return err
}
