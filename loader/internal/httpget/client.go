// Package httpget fetches files from a static web server, with net/http or with a
// browser's fetch. It tries again after a failure that may pass, resumes a transfer
// that was cut, and keeps credentials out of errors and away from other origins.
package httpget

import (
	"context"
	"io"
	"net/url"
	"strings"
	"time"
)

// Client fetches the files below one address. Set its fields before its first request.
type Client struct {
	Headers []Header      // sent with every request, and treated as secret
	Timeout time.Duration // for which a request may receive nothing
	Retries int
	Pause   time.Duration // before the first retry

	base      *url.URL
	transport transport
}

// Header is one line of a request's head.
type Header struct{ Name, Value string }

// Caching says what a cache on the way may do with a request.
type Caching int

// The kinds of Caching.
const (
	CacheBypassed  Caching = iota // only the server may answer
	CacheConfirmed                // a browser may use its copy once the server agrees
	CacheTrusted                  // a browser may use its copy without asking
)

// request is a GET for the platform's transport.
type request struct {
	address    *url.URL
	headers    []Header // the caller's, which may be secret
	conditions []Header // ours, a range among them
	caching    Caching
}

// response is what the platform's transport returns for a GET.
type response struct {
	status int
	header func(name string) string
	size   int64 // or -1
	body   io.ReadCloser

	encoding string // the Content-Encoding that body is still in, if any
	verbatim bool   // body is known to be the bytes that were sent, so a Range can count them
}

// New returns a client, or false if baseURL is no http or https address. In a browser
// it may be relative to the page.
func New(baseURL string) (*Client, bool) {
	base, err := parseAddress(baseURL)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" {
		return nil, false
	}
	return &Client{Timeout: 15 * time.Second, Retries: 3, Pause: 100 * time.Millisecond, base: base, transport: newTransport()}, true
}

// Get returns the content of a file, whose name is a path with forward slashes.
func (c *Client) Get(ctx context.Context, name string, caching Caching) (io.ReadCloser, error) {
	d := &download{client: c, name: name, caching: caching}
	if err := d.start(ctx); err != nil {
		return nil, err
	}
	return d, nil
}

func (c *Client) address(name string) *url.URL {
	u := *c.base
	u.Path, u.RawPath, u.Fragment = strings.TrimSuffix(u.Path, "/"), strings.TrimSuffix(u.EscapedPath(), "/"), ""
	for part := range strings.SplitSeq(name, "/") {
		u.Path += "/" + part
		// Some object stores read a bare plus as a space.
		u.RawPath += "/" + strings.ReplaceAll(url.PathEscape(part), "+", "%2B")
	}
	return &u
}

// Locate returns a file's address without credentials, since errors end up in logs.
func (c *Client) Locate(name string) string {
	u := c.address(name)
	u.User, u.RawQuery = nil, ""
	return u.String()
}

// Release closes the idle connections that the client opened itself.
func (c *Client) Release() { c.transport.release() }
