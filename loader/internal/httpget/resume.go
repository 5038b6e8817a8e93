package httpget

import (
	"fmt"
	"strconv"
	"strings"
)

// validator returns what If-Range may name this version of the file by. It is
// empty if there is no telling that a later part belongs to the same bytes.
func (r response) validator() string {
	switch etag := r.header("ETag"); {
	case !r.verbatim || strings.HasPrefix(etag, "W/"):
		return ""
	case etag != "":
		return etag
	case r.justWritten():
		return ""
	}
	return r.header("Last-Modified")
}

// rangeHeaders asks for what has not been delivered yet, if that is safe.
func (d *download) rangeHeaders() []Header {
	if d.delivered == 0 || d.validator == "" {
		return nil
	}
	return []Header{{"Range", fmt.Sprintf("bytes=%d-", d.delivered)}, {"If-Range", d.validator}}
}

// continuedBy reports whether a partial answer is all the rest of the same file,
// and how long that file is. Some servers obey Range and ignore If-Range.
func (d *download) continuedBy(r response) (size int64, ok bool) {
	part, whole, _ := strings.Cut(r.header("Content-Range"), "/") // fmt.Sscanf would add 15 kB to a web game
	size, err := strconv.ParseInt(whole, 10, 64)
	etag, modified := r.header("ETag"), r.header("Last-Modified")
	// A partial answer must repeat the ETag, but may leave the date out.
	same := etag == d.validator || etag == "" && (modified == d.validator || modified == "" && d.current.header("ETag") == "")
	rest := part == fmt.Sprintf("bytes %d-%d", d.delivered, size-1) && (d.current.size < 0 || size == d.current.size)
	return size, err == nil && r.status == statusPartialContent && r.verbatim && same && rest
}
