package loader

import (
	"context"
	"io"
	"path"
	"strings"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader/internal/httpget"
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
	client, ok := httpget.New(baseURL)
	if !ok {
		return setupError("the base address is not valid; it must look like https://host/folder")
	}
	s := &httpSource{client: client}
	for _, opt := range opts {
		if opt != nil {
			opt(s)
		}
	}
	if s.mistake != "" {
		return s.mistake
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
			s.mistake = "a header's name is not valid; give HTTPHeader the name and the value apart, with no colon"
		} else if strings.ContainsFunc(value, control) {
			s.mistake = setupError("the value of header " + name + " holds a line break or other control character; trim it")
		}
		s.client.Headers = append(s.client.Headers, httpget.Header{Name: name, Value: value})
	}
}

// HTTPTimeout sets how long a request may go without receiving anything. 0 or less means the
// default, which is 15 s. To bound a whole load, give its context a deadline.
func HTTPTimeout(d time.Duration) HTTPOption {
	return func(s *httpSource) {
		if d > 0 {
			s.client.Timeout = d
		}
	}
}

// HTTPRetries sets how many more times a file is tried after a failure that may pass. The
// default is 3, and 0 turns retrying off.
func HTTPRetries(n int) HTTPOption { return func(s *httpSource) { s.client.Retries = n } }

type httpSource struct {
	client  *httpget.Client
	mistake setupError // in an option
}

func (s *httpSource) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if namedByContent(name) {
		return s.client.Get(ctx, name, httpget.CacheTrusted)
	}
	return s.client.Get(ctx, name, httpget.CacheConfirmed)
}

func (s *httpSource) OpenStamped(ctx context.Context, name, known string) (io.ReadCloser, string, error) {
	return s.client.GetStamped(ctx, name, known)
}

func (s *httpSource) locate(name string) string { return s.client.Locate(name) }

func (s *httpSource) release() { s.client.Release() }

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
