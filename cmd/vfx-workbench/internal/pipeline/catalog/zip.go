package catalog

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func isZIP(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// openZIP returns the files of an archive as they would be after unzipping it.
func openZIP(data []byte, name string) (fs.FS, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole ZIP; make the ZIP again", name)
	}
	const encrypted = 1
	var files []*zip.File
	places := map[string]int{}
	for _, f := range archive.File {
		if f.Flags&encrypted != 0 {
			return nil, fmt.Errorf("%s needs a password; unzip it first", name)
		}
		if !utf8.ValidString(f.Name) { // the format's own default, which Windows still writes
			f.Name, _ = charmap.CodePage437.NewDecoder().String(f.Name)
		}
		f.Name = strings.ReplaceAll(f.Name, `\`, "/")
		if i, again := places[path.Clean(f.Name)]; again {
			files[i] = f // it was appended to replace the first
		} else {
			places[path.Clean(f.Name)], files = len(files), append(files, f)
		}
	}
	archive.File = files
	return archive, nil
}
