package loader

import (
	"context"
	"io"
	"io/fs"
	"net/url"
	"strings"
	"time"
)

// HTTP returns a Source that fetches files below baseURL. A query in baseURL,
// such as a signature, goes with every request and stays out of errors.
//
// A request is tried again, after a growing pause, on a connection error, a
// stall, a body cut short, or status 408, 429 or 5xx. A cut body goes on from where
// it ended, if the server allows that.
//
// In a browser, requests go through fetch, and baseURL may be relative to the
// page.
func HTTP(baseURL string, opts ...HTTPOption) Source {
	s := &httpSource{timeout: 15 * time.Second, retries: 3, pause: 100 * time.Millisecond, transport: newTransport()}
	if s.base, s.err = parseBase(baseURL); s.err != nil {
		s.base = &url.URL{}
	}
	for _, opt := range opts {
		if opt != nil {
			opt(s)
		}
	}
	return s
}

// HTTPOption changes how an [HTTP] source makes its requests.
type HTTPOption func(*httpSource)

// HTTPHeader adds a header to every request. It does not follow a redirect to
// another origin.
func HTTPHeader(name, value string) HTTPOption {
	return func(s *httpSource) {
		notToken := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) }
		control := func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }
		if name == "" || strings.ContainsFunc(name, notToken) {
			s.err = setupError("a header's name is not valid; give HTTPHeader the name and the value apart, with no colon")
		} else if strings.ContainsFunc(value, control) {
			s.err = setupError("the value of header " + name + " holds a line break or other control character; trim it")
		}
		s.headers = append(s.headers, header{name, value})
	}
}

// HTTPTimeout sets how long a request may go without receiving anything. 0 or less means the
// default, which is 15 s. To bound a whole load, give its context a deadline.
func HTTPTimeout(d time.Duration) HTTPOption {
	return func(s *httpSource) {
		if d > 0 {
			s.timeout = d
		}
	}
}

// HTTPRetries sets how many more times a file is tried after a failure that may pass. The
// default is 3, and 0 turns retrying off.
func HTTPRetries(n int) HTTPOption { return func(s *httpSource) { s.retries = n } }

type httpSource struct {
	base      *url.URL
	err       error // why base cannot be used
	headers   []header
	timeout   time.Duration
	retries   int
	pause     time.Duration // before the first retry
	transport transport
	stray     strayEncodings
}

type header struct{ name, value string }

// request is a GET for the platform's transport.
type request struct {
	address    *url.URL
	headers    []header // the caller's, which may be secret
	conditions []header // ours, a range among them
	caching    caching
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

func parseBase(baseURL string) (*url.URL, error) {
	base, err := parseAddress(baseURL)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" {
		return nil, setupError("the base address is not valid; it must look like https://host/folder")
	}
	return base, nil
}

func (s *httpSource) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	d, err := s.fetch(ctx, &download{name: name, caching: cachingOf(name)})
	if err != nil {
		return nil, err
	}
	return d, nil
}

// start begins a download that no cache answers, with conditions as further
// headers.
func (s *httpSource) start(ctx context.Context, name string, conditions []header) (*download, error) {
	return s.fetch(ctx, &download{name: name, conditions: conditions})
}

func (s *httpSource) fetch(ctx context.Context, d *download) (*download, error) {
	if s.err != nil {
		return nil, &fs.PathError{Op: "GET", Path: d.name, Err: s.err}
	}
	if !fs.ValidPath(d.name) {
		return nil, &fs.PathError{Op: "GET", Path: d.name, Err: fs.ErrInvalid}
	}
	d.source = s
	d.ctx, d.cancel = context.WithCancel(ctx)
	if err := d.connect(nil); err != nil {
		d.cancel()
		return nil, err
	}
	return d, nil
}

func (s *httpSource) address(name string) *url.URL {
	u := *s.base
	u.Path, u.RawPath, u.Fragment = strings.TrimSuffix(u.Path, "/"), strings.TrimSuffix(u.EscapedPath(), "/"), ""
	for part := range strings.SplitSeq(name, "/") {
		u.Path += "/" + part
		// Some object stores read a bare plus as a space.
		u.RawPath += "/" + strings.ReplaceAll(url.PathEscape(part), "+", "%2B")
	}
	return &u
}

// locate leaves out credentials, since errors end up in logs.
func (s *httpSource) locate(name string) string {
	u := s.address(name)
	u.User, u.RawQuery = nil, ""
	return u.String()
}

func (s *httpSource) release() { s.transport.release() }
