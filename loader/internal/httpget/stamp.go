package httpget

import (
	"context"
	"io"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/filestamp"
)

// GetStamped is Get by a conditional request, which no cache answers. It also returns the
// file's stamp, and no content if that is still the known one.
func (c *Client) GetStamped(ctx context.Context, name, known string) (io.ReadCloser, string, error) {
	d := &download{client: c, name: name}
	condition, value, conditional := strings.Cut(known, ": ")
	if conditional {
		d.conditions = []Header{{condition, value}}
	}
	if err := d.start(ctx); err != nil {
		return nil, "", err
	}
	answer := d.current.response
	if answer.status != statusNotModified {
		return d, answer.stamp(), nil
	}
	d.Close()
	// By date, "not modified" is also said of a file that an older one has replaced.
	if date := answer.header("Last-Modified"); condition == "If-Modified-Since" && date != "" && date != value {
		return c.GetStamped(ctx, name, "")
	}
	return nil, known, nil
}

// stamp returns the header that asks whether this version still holds, if any can.
func (r response) stamp() string {
	switch etag, date := r.header("ETag"), r.header("Last-Modified"); {
	case r.justWritten(): // many servers make the ETag from the same time, so it is no safer
	case etag != "":
		return "If-None-Match: " + etag
	case date != "":
		return "If-Modified-Since: " + date
	}
	return ""
}

// justWritten reports whether the file could change again and keep its date.
func (r response) justWritten() bool {
	modified, ok := parseDate(r.header("Last-Modified"))
	return ok && !filestamp.Settled(modified, r.date())
}
