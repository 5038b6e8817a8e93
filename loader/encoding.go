package loader

import (
	"fmt"
	"strings"
	"sync"
)

// isCompression tells a Content-Encoding that changes the body from a stray label,
// such as the "UTF-8" or "aws-chunked" that servers put on plain files.
func isCompression(encoding string) bool {
	for name := range strings.SplitSeq(strings.ToLower(encoding), ",") {
		switch strings.TrimPrefix(strings.TrimSpace(name), "x-") {
		case "gzip", "deflate", "br", "zstd", "dcb", "dcz", "compress", "bzip2", "lzma", "xz":
			return true
		}
	}
	return false
}

func encodingError(encoding string) error {
	return lastingError(fmt.Sprintf("the server sent it with Content-Encoding %.40q, which the loader does not decode; "+
		"serve the file as it is, or with gzip to those who ask for that", encoding))
}

// strayEncodings holds the label of each file that last came with one.
type strayEncodings struct {
	mu     sync.Mutex
	byFile map[string]string
}

func (s *strayEncodings) note(name, encoding string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byFile == nil {
		s.byFile = map[string]string{}
	}
	if delete(s.byFile, name); encoding != "" {
		s.byFile[name] = encoding
	}
}

func (s *httpSource) strayEncoding(name string) string {
	s.stray.mu.Lock()
	defer s.stray.mu.Unlock()
	return s.stray.byFile[name]
}

func (s *snapshot) strayEncoding(name string) string { return strayEncoding(s.origin, name) }

func strayEncoding(src Source, name string) string {
	if src, ok := src.(interface{ strayEncoding(string) string }); ok {
		return src.strayEncoding(name)
	}
	return ""
}

// withEncoding adds to the error of an unreadable file that its label may have been meant.
func withEncoding(src Source, name string, err error) error {
	if encoding := strayEncoding(src, name); err != nil && encoding != "" {
		return fmt.Errorf("%w (%s)", err, encodingError(encoding).Error())
	}
	return err
}
