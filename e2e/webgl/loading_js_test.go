package webgl

import (
	"context"
	"io"
	"io/fs"
	"os"
	"syscall/js"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/loader"
)

// The server's side of these tests is in server_test.go.

func get(t *testing.T, source loader.Source, name string) string {
	t.Helper()
	body, err := source.Open(t.Context(), name)
	require.NoError(t, err)
	defer body.Close()
	data, err := io.ReadAll(body)
	require.NoError(t, err)
	return string(data)
}

func TestLoadingResolvesAgainstThePage(t *testing.T) {
	js.Global().Get("history").Call("replaceState", nil, "", "/echo/page.html?of=page")
	defer js.Global().Get("history").Call("replaceState", nil, "", "/")
	for base, want := range map[string]string{
		"":                "/echo/a%20b%2B%23.png",
		"art?key=1":       "/echo/art/a%20b%2B%23.png?key=1",
		"../echo/up/":     "/echo/up/a%20b%2B%23.png",
		"/echo/from/root": "/echo/from/root/a%20b%2B%23.png",
	} {
		require.Equal(t, want, get(t, loader.HTTP(base), "a b+#.png"))
	}
}

func TestLoadingSendsHeadersAndCredentials(t *testing.T) {
	require.Equal(t, "Bearer x", get(t, loader.HTTP("", loader.HTTPHeader("Authorization", "Bearer x")), "authorization"))
	host := js.Global().Get("location").Get("host").String()
	require.Equal(t, "Basic YTpi", get(t, loader.HTTP("http://a:b@"+host), "authorization"))
}

func TestLoadingExplainsFailures(t *testing.T) {
	_, err := loader.HTTP("nowhere").Open(t.Context(), "a.png")
	require.ErrorIs(t, err, fs.ErrNotExist)

	_, err = loader.HTTP(os.Getenv("OTHER_ORIGIN")+"/echo?key=secret", loader.HTTPRetries(0)).Open(t.Context(), "a.png")
	require.ErrorContains(t, err, "CORS")
	require.NotContains(t, err.Error(), "secret")

	_, err = loader.HTTP("", loader.HTTPRetries(0)).Open(t.Context(), "fetch/hang-up")
	require.ErrorContains(t, err, "server does not answer")
	require.NotContains(t, err.Error(), "CORS")

	body, err := loader.HTTP("", loader.HTTPRetries(0), loader.HTTPTimeout(time.Second)).Open(t.Context(), "stall")
	require.NoError(t, err)
	defer body.Close()
	_, err = io.ReadAll(body)
	require.ErrorContains(t, err, "timed out")
	get(t, loader.HTTP(""), "aborted")
}

func TestLoadingResumesABodyCutShort(t *testing.T) {
	require.Equal(t, "first half, second half", get(t, loader.HTTP(""), "cut-once"))
}

func TestLoadingAbortsOnCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	body, err := loader.HTTP("").Open(ctx, "stall")
	require.NoError(t, err)
	defer body.Close()
	time.AfterFunc(10*time.Millisecond, cancel)
	_, err = io.ReadAll(body)
	require.ErrorIs(t, err, context.Canceled)
	get(t, loader.HTTP(""), "aborted")
}

func TestLoadingSeesChangesPastTheCache(t *testing.T) {
	for _, origin := range []string{"", os.Getenv("OTHER_ORIGIN")} {
		ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
		source, control := loader.HTTP(origin+"/live"), loader.HTTP("")
		shade := func(u loader.Update) byte {
			require.NoError(t, u.Err)
			require.NotNil(t, u.Atlas, "no update came")
			return u.Atlas.Layers[0].Pixels[0]
		}
		updates := loader.Watch(ctx, source, "live", loader.PollInterval(20*time.Millisecond))
		first := shade(<-updates)
		get(t, control, "not-modified")
		get(t, control, "edit")
		require.Equal(t, first+1, shade(<-updates))
		stop()

		get(t, control, "edit")
		atlas, err := loader.Load(t.Context(), source, "live")
		require.Equal(t, first+2, shade(loader.Update{Atlas: atlas, Err: err}))
	}
}

func TestLoadingLetsThePageRun(t *testing.T) {
	// From memory, so that no wait for the network gives the page a turn.
	files := fstest.MapFS{}
	for _, name := range []string{"large.manifest.json", "large/a.png"} {
		files[name] = &fstest.MapFile{Data: []byte(get(t, loader.HTTP("large"), name))}
	}
	frames := 0
	var request js.Value
	var onFrame js.Func
	onFrame = js.FuncOf(func(js.Value, []js.Value) any {
		frames++
		request = js.Global().Call("requestAnimationFrame", onFrame)
		return nil
	})
	defer onFrame.Release()
	request = js.Global().Call("requestAnimationFrame", onFrame)
	defer func() { js.Global().Call("cancelAnimationFrame", request) }()

	began := time.Now()
	for range 4 {
		_, err := loader.Load(t.Context(), loader.FS(files), "large")
		require.NoError(t, err)
	}
	t.Logf("%d frames in %v", frames, time.Since(began))
	require.Greater(t, frames, 4, "frames must run within an image, not only between two")
}
