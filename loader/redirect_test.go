//go:build !js

package loader

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fetchText(t *testing.T, src Source) (string, error) {
	t.Helper()
	defer release(src)
	body, err := src.Open(t.Context(), "file")
	if err != nil {
		return "", err
	}
	defer body.Close()
	data, err := io.ReadAll(body)
	return string(data), err
}

func TestSecretsStayWithinTheFirstOrigin(t *testing.T) {
	var first, second string
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next, ok := map[string]string{
			"/within/file": "/echo", "/away/file": second + "/echo", "/bare/file": strings.TrimPrefix(second, "http:") + "/echo",
			"/further/file": second + "/within/file", "/back/file": second + "/return", "/return": first + "/echo",
		}[r.URL.Path]
		if ok {
			http.Redirect(w, r, next, http.StatusFound)
			return
		}
		fmt.Fprint(w, r.Host, r.RequestURI, r.Header)
	})
	first, second = serve(t, handler), serve(t, handler)
	own := &http.Transport{DisableKeepAlives: true}
	copying := func(next *http.Request, via []*http.Request) error {
		maps.Copy(next.Header, via[0].Header)
		return nil
	}
	for _, client := range []*http.Client{nil, {Transport: own}, {Transport: own, CheckRedirect: copying}} {
		for route, kept := range map[string]bool{"within": true, "away": false, "bare": false, "further": false, "back": false} {
			seen, err := fetchText(t, HTTP(first+"/"+route+"?sig=hush", HTTPClient(client), HTTPHeader("x-api-key", "hush-key"),
				HTTPHeader("Authorization", "hush-token"), HTTPHeader("Cookie", "a=hush"), HTTPHeader("Host", "hush.test")))
			require.NoError(t, err)
			if kept {
				assert.Contains(t, seen, "hush-key")
				assert.Contains(t, seen, "hush-token")
			} else {
				assert.NotContains(t, seen, "hush", route)
			}
		}
	}
}

func TestABadRedirectKeepsTheQueryOutOfTheError(t *testing.T) {
	for location, message := range map[string]string{
		"http://[::1/%zz?sig=hush": "Location", "/%zz?sig=hush": "Location", "ftp:a?sig=hush": "Location",
		"/a\x01?sig=hush": "malformed", "/file?sig=hush": "without end",
	} {
		base := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprintf(conn, "HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: %s\r\n\r\n", location)
			conn.Close()
		}))
		for _, client := range []*http.Client{nil, {}} {
			_, err := fetchText(t, HTTP(base+"?sig=hush", HTTPClient(client)))
			require.ErrorContains(t, err, message)
			assert.NotContains(t, err.Error(), "hush")
			assert.NotContains(t, err.Error(), "tries")
		}
	}
}

func TestTheCallersRedirectPolicyHolds(t *testing.T) {
	base, errNo := serve(t, http.RedirectHandler("/next?sig=hush", http.StatusFound)), errors.New("no")
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	client.CheckRedirect = func(next *http.Request, _ []*http.Request) error { return fmt.Errorf("%w: %s", errNo, next.URL) }
	_, err := fetchText(t, HTTP(base, HTTPClient(client), HTTPRetries(0)))
	require.ErrorIs(t, err, errNo)
	assert.NotContains(t, err.Error(), "hush")
}
