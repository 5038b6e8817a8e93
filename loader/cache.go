package loader

import (
	"path"
	"strings"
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
// fx/0.1a2b3c4d.png. Other content gets another name, so no copy is ever out of date.
func namedByContent(name string) bool {
	const leastDigits = 8
	folder, file := path.Split(name)
	parts := strings.Split(file, ".")
	return folder != "" && len(parts) == 3 && (parts[2] == "png" || parts[2] == "ktx2") &&
		parts[0] != "" && strings.Trim(parts[0], "0123456789") == "" &&
		len(parts[1]) >= leastDigits && strings.Trim(parts[1], "0123456789abcdef") == ""
}
