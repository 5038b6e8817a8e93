package httpget

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestRetryAfterCountsFromTheServersClock(t *testing.T) {
	h := http.Header{"Date": {"Wed, 01 Jan 2020 00:00:00 GMT"}, "Retry-After": {"Wed, 01 Jan 2020 00:00:02 GMT"}}
	assert.Equal(t, 2*time.Second, response{header: h.Get}.retryAfter())
}
