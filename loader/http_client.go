//go:build !js

package loader

import "net/http"

// HTTPClient has requests made by client, whose connections then stay open from
// one load to the next. Without it, each load closes its own.
func HTTPClient(client *http.Client) HTTPOption {
	return func(s *httpSource) {
		if client != nil {
			s.client.Use(client)
		}
	}
}
