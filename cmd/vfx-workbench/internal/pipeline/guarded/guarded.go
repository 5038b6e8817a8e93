package assets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// ReadManifest reads a manifest on disk, without its images.
func ReadManifest(file string) (*atlasformat.Manifest, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if most := (atlasformat.Limits{}).WithDefaults().MetadataBytes; !info.Mode().IsRegular() || info.Size() > most {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MiB; move it away, or choose another category", file, most>>20)
	}
	data, err := os.ReadFile(file)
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

// ReadWhole returns a file of source that is within the limit for one image.
func ReadWhole(ctx context.Context, source loader.Source, name string) ([]byte, error) {
	file, err := source.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	most := atlasformat.Limits{}.WithDefaults().FileBytes
	tooLarge := fmt.Errorf("%s is larger than the limit of %s; split it into smaller files", name, Bytes(most))
	switch file := file.(type) {
	case interface{ Size() int64 }:
		if file.Size() > most {
			return nil, tooLarge
		}
	case fs.File:
		if info, err := file.Stat(); err == nil && info.Size() > most {
			return nil, tooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if int64(len(data)) > most {
		return nil, tooLarge
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}
