package httpget

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
)

// transport makes one request with the browser's fetch, which spares the
// program the size of net/http.
type transport struct{}

func newTransport() transport { return transport{} }

func (transport) release() {}

// parseAddress resolves an address against the page, or a worker's script.
func parseAddress(address string) (*url.URL, error) {
	page := ""
	if document := js.Global().Get("document"); document.Truthy() {
		page = document.Get("baseURI").String()
	} else if location := js.Global().Get("location"); location.Truthy() {
		page = location.Get("href").String()
	}
	base, err := url.Parse(page)
	if err != nil {
		return url.Parse(address)
	}
	return base.Parse(cmp.Or(address, "."))
}

// A browser tells scripts no more than this, whatever went wrong.
var errFetch = errors.New("the browser could not fetch it; check the connection, and that a server on another origin allows this page with CORS")

var errNoAnswer = errors.New("this page's server does not answer; check that it is still running, and the connection")

const errRedirected = permanentError("the server redirects, and a browser would hand the headers of HTTPHeader to the new " +
	"address; give the final address, or use the Authorization header")

func (transport) get(ctx context.Context, r request) (response, error) {
	result, err := r.fetch(ctx)
	if r.caching == CacheTrusted && (err != nil || result.status != 200 || isHTML(result)) && ctx.Err() == nil {
		r.caching = CacheBypassed // the cache may have kept a failure from before the page was uploaded
		return r.fetch(ctx)
	}
	return result, err
}

func isHTML(r response) bool {
	return strings.HasPrefix(strings.ToLower(r.header("Content-Type")), "text/html")
}

// fetch keeps the caller's headers within the first origin. The browser does that
// for Authorization alone, and does not say where a redirect leads.
func (r request) fetch(ctx context.Context) (response, error) {
	controller := js.Global().Get("AbortController").New()
	context.AfterFunc(ctx, func() { controller.Call("abort") })
	send := func(redirect, mode string) (js.Value, bool) {
		address, options := r.forFetch()
		options["signal"], options["redirect"], options["mode"] = controller.Get("signal"), redirect, mode
		return await(js.Global().Call("fetch", address, options))
	}
	wouldFollow := func(h Header) bool { return !strings.EqualFold(h.Name, "Authorization") }
	redirect := "follow"
	if slices.ContainsFunc(r.headers, wouldFollow) {
		redirect = "manual"
	}
	answer, ok := send(redirect, "cors")
	if !ok && r.sameOrigin() {
		// CORS can be at fault only if the server redirects to another origin.
		if answer, ok = send("manual", "cors"); !ok {
			return response{}, errNoAnswer
		}
		ok = answer.Get("type").String() != "opaqueredirect"
	}
	if !ok {
		return response{}, errFetch
	}
	if answer.Get("type").String() != "opaqueredirect" {
		return responseOf(answer), nil
	}
	if r.sameOrigin() {
		if answer, ok = send("follow", "same-origin"); ok {
			return responseOf(answer), nil
		}
	}
	r.headers = slices.DeleteFunc(slices.Clone(r.headers), wouldFollow)
	if answer, ok = send("follow", "cors"); !ok || !answer.Get("redirected").Bool() {
		return response{}, errRedirected
	}
	return responseOf(answer), nil
}

func responseOf(answer js.Value) response {
	headers := answer.Get("headers")
	result := response{status: answer.Get("status").Int(), size: -1, header: func(name string) string {
		if value := headers.Call("get", name); !value.IsNull() {
			return value.String()
		}
		return ""
	}}
	encoding := result.header("Content-Encoding")
	if size, err := strconv.ParseInt(result.header("Content-Length"), 10, 64); err == nil && encoding == "" {
		result.size = size
	}
	// Another origin may hide its encoding, and If-Range would need a preflight there.
	result.verbatim = encoding == "" && answer.Get("type").String() == "basic"
	for name := range strings.SplitSeq(encoding, ",") {
		if name = strings.TrimSpace(name); !slices.Contains(browserEncodings, strings.ToLower(name)) {
			result.encoding = name
		}
	}
	body := &stream{}
	if source := answer.Get("body"); source.Truthy() {
		body.reader = source.Call("getReader")
	}
	result.body = io.NopCloser(body) // the end of the request's context closes it
	return result
}

// browserEncodings are those that browsers ask for and decode by themselves.
var browserEncodings = []string{"", "identity", "gzip", "x-gzip", "deflate", "br", "zstd", "dcb", "dcz"}

func (r request) sameOrigin() bool {
	return js.Global().Get("origin").String() == r.address.Scheme+"://"+r.address.Host
}

// forFetch returns the arguments of fetch.
func (r request) forFetch() (address string, options map[string]any) {
	u, headers := *r.address, slices.Clone(r.headers)
	if u.User != nil { // fetch refuses them in the address
		password, _ := u.User.Password()
		credentials := base64.StdEncoding.EncodeToString([]byte(u.User.Username() + ":" + password))
		headers, u.User = append(headers, Header{"Authorization", "Basic " + credentials}), nil
	}
	cache := "no-cache" // the browser asks the server whether its copy still holds
	switch {
	case r.conditions != nil && r.sameOrigin():
		// Elsewhere they would need a CORS preflight, which few file servers pass.
		cache, headers = "no-store", append(headers, r.conditions...)
	case r.conditions == nil && r.caching == CacheBypassed:
		cache = "reload"
	case r.caching == CacheTrusted:
		cache = "force-cache" // "default" would ask again unless the host is set up to allow otherwise
	}
	pairs := make([]any, len(headers))
	for i, h := range headers {
		pairs[i] = []any{h.Name, h.Value}
	}
	return u.String(), map[string]any{"cache": cache, "headers": pairs}
}

// stream reads a ReadableStream of bytes.
type stream struct {
	reader js.Value // undefined at the end
	chunk  js.Value
	left   int // of chunk
}

func (s *stream) Read(p []byte) (int, error) {
	for s.left == 0 {
		if s.reader.IsUndefined() {
			return 0, io.EOF
		}
		result, ok := await(s.reader.Call("read"))
		switch {
		case !ok:
			return 0, io.ErrUnexpectedEOF
		case result.Get("done").Bool():
			s.reader = js.Undefined()
		default:
			s.chunk = result.Get("value")
			s.left = s.chunk.Length()
		}
	}
	n := js.CopyBytesToGo(p, s.chunk)
	s.left -= n
	if s.left > 0 {
		s.chunk = s.chunk.Call("subarray", n)
	}
	return n, nil
}

// await blocks until a promise settles, and reports whether it was fulfilled.
func await(promise js.Value) (value js.Value, ok bool) {
	settled := make(chan struct{})
	on := func(fulfilled bool) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			value, ok = args[0], fulfilled
			close(settled)
			return nil
		})
	}
	fulfil, reject := on(true), on(false)
	defer fulfil.Release()
	defer reject.Release()
	promise.Call("then", fulfil, reject)
	<-settled
	return value, ok
}
