package pngpack

import (
	"archive/zip"
	"bytes"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/pack"
)

// Output is the files of one packing.
type Output struct {
	// Pages are the images, as PNG or TGA, in the order in which the metadata counts them.
	Pages []File
	// Metadata is one file, or one for each page in the texturepacker format.
	Metadata []File
	base     string
}

// Files returns the pages and then the metadata, which is the order to save them in.
func (o *Output) Files() []File { return slices.Concat(o.Pages, o.Metadata) }

// ZIP returns all the files as one archive. Its dates are fixed, so the same
// files always give the same bytes.
func (o *Output) ZIP() (File, error) {
	var data bytes.Buffer
	if err := writeZIP(zip.NewWriter(&data), o.Files()); err != nil {
		return File{}, &pack.Error{Code: pack.ErrInvalidInput, Err: err}
	}
	return File{o.base + ".zip", data.Bytes()}, nil
}

func writeZIP(archive *zip.Writer, files []File) error {
	for _, file := range files {
		// The second day, so that no time zone puts it before the format's first.
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Date(1980, time.January, 2, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		if kindOf(file.Name) == ".png" {
			header.Method = zip.Store
		}
		w, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := w.Write(file.Data); err != nil {
			return err
		}
	}
	return archive.Close()
}
