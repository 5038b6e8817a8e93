package loader

import (
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// caching says what a cache on the way may do with a request.
type caching int

const (
	cacheBypassed  caching = iota // only the server may answer
	cacheConfirmed                // a browser may use its copy once the server agrees
	cacheTrusted                  // a browser may use its copy without asking
)

func cachingOf(name string) caching {
	if namedByContent(name) {
		return cacheTrusted
	}
	return cacheConfirmed
}

// namedByContent reports whether name is that of a compacted page, such as
// fx/0.1a2b3c4d.png or fx/0.5e6f7a8b.bc7.ktx2. Other content gets another name, so
// no copy is ever out of date.
func namedByContent(name string) bool {
	const leastDigits = 8
	folder, file := path.Split(name)
	parts := strings.Split(file, ".")
	isPage := len(parts) == 3 && parts[2] == "png" || len(parts) == 4 && (parts[3] == "ktx2" || strings.HasSuffix(file, atlasformat.MotionSuffix))
	return folder != "" && isPage &&
		parts[0] != "" && strings.Trim(parts[0], "0123456789") == "" &&
		len(parts[1]) >= leastDigits && strings.Trim(parts[1], "0123456789abcdef") == ""
}
