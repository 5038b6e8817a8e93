package browser

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// witness collects the failures that would go to its test.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestOnlyErrorsAndExceptionsFailTheTest(t *testing.T) {
	const page = `<script>console.log("calm"); console.error("known"); console.error("loud"); throw new Error("thrown")</script>`
	var w witness
	t.Run("page", func(t *testing.T) {
		w.TB = t
		tab := Open(&w, "data:text/html,"+url.PathEscape(page), func(m chromedp.ConsoleMessage) bool { return m.Text == "known" })
		assert.True(t, Eval[bool](t, tab, `Promise.resolve(!!document.createElement("canvas").getContext("webgl2"))`))
	})
	if w.Skipped() {
		t.SkipNow()
	}
	require.Len(t, w.failures, 2)
	assert.Contains(t, w.failures[0], "loud")
	assert.Contains(t, w.failures[1], "thrown")
}
