package webgl

import (
	"context"
	"io"
	"os"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/loader"
)

// The server's side of these tests is in fetch_server_test.go.

const hashedPage = "fx/0.1a2b3c4d.png"

func origins() (own, other string) {
	return js.Global().Get("origin").String(), os.Getenv("OTHER_ORIGIN")
}

func requestsFor(t *testing.T, address string) string {
	return get(t, loader.HTTP("/fetch/count?of="+strings.TrimPrefix(address, "http://")), "n")
}

func TestLoadingTrustsTheCacheForHashedPages(t *testing.T) {
	own, other := origins()
	for _, base := range []string{own + "/fetch/atlas/", other + "/fetch/atlas/"} {
		for range 3 {
			_, err := loader.Load(t.Context(), loader.HTTP(base), "fx")
			require.NoError(t, err)
			get(t, loader.HTTP(base), "fx/plain.png")
		}
		require.Equal(t, "1", requestsFor(t, base+hashedPage))
		require.Equal(t, "3", requestsFor(t, base+"fx/plain.png"))
		require.Equal(t, "3", requestsFor(t, base+"fx.manifest.json"))

		ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
		updates := loader.Watch(ctx, loader.HTTP(base), "fx", loader.PollInterval(20*time.Millisecond))
		for _, red := range []byte{2, 3} {
			update := <-updates
			require.NotNil(t, update.Atlas, update.Err)
			require.Equal(t, red, update.Atlas.Layers[0].Pixels[0])
		}
		stop()
	}
}

func TestLoadingKeepsNoCachedFailure(t *testing.T) {
	own, other := origins()
	for _, base := range []string{own + "/fetch/late/", other + "/fetch/late/", own + "/fetch/fallback/"} {
		cached := make(chan struct{})
		done := js.FuncOf(func(js.Value, []js.Value) any { close(cached); return nil })
		read := js.Global().Get("Function").New("answer", "return answer.text()")
		js.Global().Call("fetch", base+hashedPage).Call("then", read).Call("finally", done)
		<-cached
		done.Release()
		for range 2 {
			require.Contains(t, get(t, loader.HTTP(base), hashedPage), "PNG")
		}
		require.Equal(t, "2", requestsFor(t, base+hashedPage))
	}
}

func TestLoadingKeepsSecretsWithinTheFirstOrigin(t *testing.T) {
	own, other := origins()
	key, token := loader.HTTPHeader("X-Api-Key", "key"), loader.HTTPHeader("Authorization", "token")
	require.Equal(t, "keytoken0", get(t, loader.HTTP("/fetch/locked?to="+own, key, token), "a"))
	for from, to := range map[string]string{own: other, other: own} {
		require.Equal(t, "0", get(t, loader.HTTP(from+"/fetch/moved?to="+to, key, token), "a"))
		require.Equal(t, "0", get(t, loader.HTTP(from+"/fetch/moved?to="+to, token), "a"))
		_, err := loader.HTTP(from+"/fetch/locked?to="+to, key).Open(t.Context(), "a")
		require.ErrorContains(t, err, "give the final address")
	}
}

func TestLoadingAsksOnlyForTheRest(t *testing.T) {
	body, err := loader.HTTP("/fetch/cut", loader.HTTPTimeout(2*time.Second)).Open(t.Context(), "a")
	require.NoError(t, err)
	defer body.Close()
	data, err := io.ReadAll(body)
	require.NoError(t, err)
	require.Equal(t, "0123456789", string(data))
}

func TestLoadingNamesAnUnknownEncoding(t *testing.T) {
	_, err := loader.HTTP("/fetch/encoded").Open(t.Context(), "a")
	require.ErrorContains(t, err, `Content-Encoding "lzma"`)
}

func TestLoadingPassesOverAStrayEncoding(t *testing.T) {
	src := loader.HTTP("/fetch/labelled")
	body, err := src.Open(t.Context(), "a")
	require.NoError(t, err)
	defer body.Close()
	data, err := io.ReadAll(body)
	require.NoError(t, err)
	require.Equal(t, "plain", string(data))
}
