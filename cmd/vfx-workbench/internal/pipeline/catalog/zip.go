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

// A ZIP is searched folder by folder, and each takes memory for its whole path.
const (
	deepestInZIP = 32
	longestInZIP = 1024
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
		if depth := strings.Count(path.Clean(f.Name), "/"); depth > deepestInZIP {
			return nil, fmt.Errorf("%s has a file %d folders deep (%.40q...), over the limit of %d; make a ZIP of the atlas's own folder",
				name, depth, f.Name, deepestInZIP)
		}
		if len(f.Name) > longestInZIP {
			return nil, fmt.Errorf("%s has a path of %d bytes (%.40q...), over the limit of %d; make a ZIP of the atlas's own folder",
				name, len(f.Name), f.Name, longestInZIP)
		}
		if i, again := places[path.Clean(f.Name)]; again {
			files[i] = f // it was appended to replace the first
		} else {
			places[path.Clean(f.Name)], files = len(files), append(files, f)
		}
	}
	archive.File = files
	return archive, nil
}
