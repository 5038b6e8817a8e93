package guarded

import (
	"errors"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// ReadManifest reads a manifest on disk, without its images.
func ReadManifest(file string) (*atlasformat.Manifest, error) {
	most := Metadata.Most
	data, err := Reader{most, advice.Textf("a manifest has at most %s, so move it away, or choose another category", bytesize.Brief(most))}.File(file)
	if err != nil {
		return nil, err
	}
	m, err := atlasformat.Parse(data)
	return m, Naming(file, err)
}

// Naming has the problems of an invalid manifest name this file.
func Naming(file string, err error) error {
	if invalid, ok := errors.AsType[*atlasformat.Error](err); ok {
		invalid.File = file
	}
	return err
}
