//go:build !js

package httpget

import (
	"context"
	"errors"
	"net/http"
	"net/textproto"
	"net/url"
	"slices"
	"strings"
)

// Use has requests made by client, whose connections are then left open.
func (c *Client) Use(client *http.Client) { c.transport = transport{client: client} }

// transport makes one request with net/http.
type transport struct {
	client *http.Client
	owned  bool
}

func newTransport() transport {
	if shared, ok := http.DefaultTransport.(*http.Transport); ok {
		own := shared.Clone()
		own.MaxIdleConnsPerHost = 16
		// An HTTP/2 connection is not yet idle when a cancelled request returns,
		// so release would miss it.
		own.Protocols, own.TLSNextProto = new(http.Protocols), nil
		own.Protocols.SetHTTP1(true)
		if own.TLSClientConfig != nil {
			own.TLSClientConfig.NextProtos = nil
		}
		return transport{client: &http.Client{Transport: own}, owned: true}
	}
	return transport{client: http.DefaultClient}
}

func parseAddress(address string) (*url.URL, error) { return url.Parse(address) }

func (t transport) get(ctx context.Context, r request) (response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.address.String(), nil)
	if err != nil {
		return response{}, err
	}
	for _, h := range slices.Concat(r.headers, r.conditions) {
		request.Header.Add(h.Name, h.Value)
		if strings.EqualFold(h.Name, "Host") {
			request.Host = h.Value
		}
	}
	if r.caching == CacheBypassed {
		request.Header.Add("Cache-Control", "no-cache")
	}
	answer, err := guardRedirects(t.client, r.headers).Do(request) //nolint:bodyclose // the download closes it
	if err != nil {
		return response{}, withoutQuery(err)
	}
	result := response{status: answer.StatusCode, header: answer.Header.Get, size: answer.ContentLength, body: answer.Body}
	// net/http removes the header for the gzip that it asked for and decodes.
	if encoding := strings.Join(answer.Header.Values("Content-Encoding"), ", "); !strings.EqualFold(encoding, "identity") {
		result.encoding = encoding
	}
	result.verbatim = !answer.Uncompressed && result.encoding == ""
	return result, nil
}

// withoutQuery keeps a signature out of the message of an error from net/http, or
// from the caller's own transport or redirect policy.
func withoutQuery(err error) error {
	if outer, ok := errors.AsType[*url.Error](err); ok {
		err = outer.Err
	}
	if errors.As(err, new(textproto.ProtocolError)) { // it quotes the line, which may be a Location
		return permanentError("a header of the answer is malformed; check the server")
	}
	if before, _, found := strings.Cut(err.Error(), "?"); found {
		return shortenedError{before + "...", err}
	}
	return err
}

type shortenedError struct {
	message string
	whole   error
}

func (e shortenedError) Error() string { return e.message }
func (e shortenedError) Unwrap() error { return e.whole }

func (t transport) release() {
	if t.owned {
		t.client.CloseIdleConnections()
	}
}
