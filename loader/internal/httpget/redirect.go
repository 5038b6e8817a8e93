//go:build !js

package httpget

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// guardRedirects returns a copy of client that keeps private headers, and the
// address with its query, within the origin of the first request. The client's own
// policy still decides whether to follow.
func guardRedirects(client *http.Client, private []Header) *http.Client {
	guarded := *client
	guarded.Transport = locationCheck{cmp.Or(client.Transport, http.DefaultTransport)}
	guarded.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		const mostRedirects = 10
		if client.CheckRedirect != nil {
			if err := client.CheckRedirect(next, via); err != nil {
				return err
			}
		} else if len(via) >= mostRedirects {
			return permanentError("the server redirects without end; check its rules")
		}
		// A redirect back to the first origin gets no headers either, since another server chose its address.
		elsewhere := func(r *http.Request) bool { return originOf(r.URL) != originOf(via[0].URL) }
		if elsewhere(next) || slices.ContainsFunc(via, elsewhere) {
			withhold(next, private)
		}
		return nil
	}
	return &guarded
}

func withhold(r *http.Request, private []Header) {
	r.Host = ""
	r.Header.Del("Referer")
	for _, h := range private {
		name := http.CanonicalHeaderKey(h.Name)
		// The values are shared with the first request. A cookie jar may have rewritten ours.
		others := slices.DeleteFunc(slices.Clone(r.Header[name]), func(v string) bool { return v == h.Value })
		r.Header[name] = others
		if len(others) == 0 || name == "Cookie" {
			delete(r.Header, name)
		}
	}
}

func originOf(u *url.URL) [3]string {
	usualPort := "80"
	if u.Scheme == "https" {
		usualPort = "443"
	}
	return [3]string{u.Scheme, strings.ToLower(u.Hostname()), cmp.Or(u.Port(), usualPort)}
}

// locationCheck refuses a malformed Location before net/http can quote it.
type locationCheck struct{ http.RoundTripper }

func (c locationCheck) RoundTrip(r *http.Request) (*http.Response, error) {
	answer, err := c.RoundTripper.RoundTrip(r)
	if err != nil || answer == nil || answer.StatusCode/100 != 3 {
		return answer, err
	}
	next, err := r.URL.Parse(answer.Header.Get("Location"))
	if err == nil && (next.Scheme == "http" || next.Scheme == "https") && next.Host != "" {
		return answer, nil
	}
	if answer.Body != nil {
		answer.Body.Close()
	}
	return nil, permanentError("the server redirects to a Location that is not a valid http address; check its rules")
}
