package httpget

import (
	"fmt"
	"strings"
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
	return permanentError(fmt.Sprintf("the server sent it with Content-Encoding %.40q, which the loader does not decode; "+
		"serve the file as it is, or with gzip to those who ask for that", encoding))
}
