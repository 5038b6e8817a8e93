package browser

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Screenshot returns what a tab shows.
func Screenshot(tb testing.TB, tab context.Context) image.Image { //nolint:revive // the test comes first, as in every helper
	tb.Helper()
	data, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
	require.NoError(tb, err)
	m, err := png.Decode(bytes.NewReader(data))
	require.NoError(tb, err)
	return m
}

// Keep saves a screenshot to be looked at, if $VFXATLAS_SCREENSHOTS names a folder.
func Keep(tb testing.TB, tab context.Context, name string) { //nolint:revive // likewise
	tb.Helper()
	if dir := os.Getenv("VFXATLAS_SCREENSHOTS"); dir != "" {
		data, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
		require.NoError(tb, err)
		require.NoError(tb, os.WriteFile(filepath.Join(dir, name+".png"), data, 0o666))
	}
}
