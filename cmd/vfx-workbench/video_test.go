package main

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// twoColours returns an atlas of one clip at 10 fps with an odd canvas: red, and then half-clear green.
func twoColours(t *testing.T) string {
	sheet := fixture.Box(66, 33, image.Rect(33, 0, 66, 33), color.NRGBA{20, 200, 60, 128})
	draw.Draw(sheet, image.Rect(0, 0, 33, 33), image.NewUniform(color.NRGBA{230, 30, 20, 255}), image.Point{}, draw.Src)
	return fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 33, Image: sheet}))
}

func TestRenderedVideoPlaysInABrowser(t *testing.T) {
	fixture.NeedFFmpeg(t)
	needHeadlessGL(t)
	atlas, site := twoColours(t), t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()
	require.NoError(t, os.WriteFile(filepath.Join(site, "index.html"), []byte(`<link rel="icon" href="data:,">`), 0o666))
	tab := browser.Open(t, server.URL)
	for file, c := range map[string]struct {
		flags string
		want  []float64 // width, milliseconds, and the last pixel of each frame
	}{
		"black.mp4":  {"", []float64{34, 200, 230, 30, 20, 255, 10, 100, 30, 255}},
		"clear.webm": {"--speed 0.5", []float64{33, 400, 230, 30, 20, 255, 20, 200, 60, 128}},
		"blue.WEBM":  {"--background #0000ff", []float64{33, 200, 230, 30, 20, 255, 10, 100, 157, 255}},
	} {
		succeed(t, append([]string{"render", atlas, "-o", filepath.Join(site, file)}, strings.Fields(c.flags)...)...)
		got := browser.Eval[[]float64](t, tab, fmt.Sprintf(`(async () => {
			const video = document.createElement("video");
			const until = (event) => new Promise((resolve, reject) => { video["on" + event] = resolve; video.onerror = reject; });
			video.src = %q;
			await until("loadeddata");
			const side = video.videoWidth, seen = [side, 1000 * video.duration];
			for (const share of [0.25, 0.75]) {
				const shown = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
				video.currentTime = share * video.duration;
				await Promise.all([until("seeked"), shown]);
				const canvas = new OffscreenCanvas(side, side).getContext("2d");
				canvas.drawImage(video, 0, 0);
				seen.push(...canvas.getImageData(side - 1, side - 1, 1, 1).data);
			}
			return seen;
		})()`, file))
		require.Len(t, got, len(c.want))
		assert.Equal(t, c.want[:2], got[:2], file)
		assert.InDeltaSlice(t, c.want[2:], got[2:], 6, "%s: %v", file, got) // the wrong matrix is 18 off
	}
}

func TestSlowMotionIsSmooth(t *testing.T) {
	fixture.NeedFFmpeg(t)
	file := renderFile(t, twoColours(t), "--speed 0.1 --crossfade", "slow.mp4")
	video, err := art.Open(t.Context(), []string{file}, "")
	require.NoError(t, err)
	defer video.Close()
	require.Len(t, video.Sizes, 120)
	assert.InDelta(t, 1000.0/60, video.Durations[0], 1e-9)
	for i := range 61 {
		m, err := video.Frame(t.Context(), i)
		require.NoError(t, err)
		assert.InDelta(t, 230-220*float64(i)/60, m.Row(16, 16, 17)[0], 6, "the red of frame %d", i)
	}
}

func TestVideoIsWrittenWholeOrNotAtAll(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for ffmpeg is a shell script")
	}
	needHeadlessGL(t)
	atlas, bin, scratch, path := twoColours(t), t.TempDir(), t.TempDir(), os.Getenv("PATH")
	out := filepath.Join(fixture.Write(t, t.TempDir(), fstest.MapFS{"a.mp4": {Data: []byte("old")}}), "a.mp4")
	t.Setenv("TMPDIR", scratch)
	t.Setenv("PATH", bin)
	assert.Contains(t, refuse(t, 1, "render", atlas, "-o", out), "apt install ffmpeg")

	t.Setenv("PATH", bin+":"+path)
	standIn := func(script string) {
		require.NoError(t, os.WriteFile(filepath.Join(bin, "ffmpeg"), []byte("#!/bin/sh\n"+script), 0o700))
	}
	standIn("printf '[libx264 @ 0x55] no room\\nmore\\n' >&2; exit 1")
	assert.Equal(t, "vfx-workbench: ffmpeg failed: no room\n", refuse(t, 1, "render", atlas, "-o", out))

	standIn(`touch "$0.started"; exec sleep 600`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		defer cancel()
		assert.EventuallyWithT(t, func(c *assert.CollectT) { assert.FileExists(c, filepath.Join(bin, "ffmpeg.started")) }, time.Minute, time.Millisecond)
	}()
	assert.NotZero(t, execute(ctx, "render", atlas, "-o", out).status)

	data, _ := os.ReadFile(out)
	assert.Equal(t, "old", string(data))
	left, _ := os.ReadDir(scratch)
	assert.Empty(t, left)
}

func TestRawExportsAreGuardedAndPackedOnlyByName(t *testing.T) {
	fixture.NeedFFmpeg(t)
	needHeadlessGL(t)
	t.Chdir(t.TempDir())
	glow := &fstest.MapFile{Data: fixture.FlatEXR(4, 4, 0.5, 0.25, 0, 0).Bytes()}
	fixture.Write(t, ".", fstest.MapFS{"exr/1.exr": glow, "exr/2.exr": glow, "video/notes.txt": {}, "a.png": {Data: fixture.PNG(fixture.Noise(4, 4, 1))}})
	do := func(line string) {
		t.Helper()
		got := execute(t.Context(), strings.Fields(line)...)
		require.Zero(t, got.status, got.stderr)
	}
	refused := func(line, want string) {
		t.Helper()
		assert.Contains(t, refuse(t, 1, strings.Fields(line)...), want)
	}
	do("bake exr --exposure -1 --source-space linear --category fx --id a -o g")
	refused("render g -o exr/still.png", "would become a frame of fx/a")
	do("render g -o exr/preview.mp4")
	do("render g -o video/a.webm")
	refused("render video/a.webm -o video/a.webm", "is being read")
	do("bake video --category fx --id b -o g")
	refused("render g --clip a -o video/a.webm", "fx/b was baked from")
	refused("render g --clip a -o video/b.mp4", "would become a frame of fx/b")
	assert.Contains(t, succeed(t, "bake", "--all", "g"), "2 up to date")

	refused("pack exr -o p", "give TIFF, BMP and EXR files by name")
	refused("pack video/a.webm -o p", "is a video where a still image is needed")
	do("pack a.png exr/1.exr exr/preview.mp4 -o p")
	do("unpack p -o loose")
	assert.Equal(t, color.RGBA{188, 137, 0, 188}, readPicture(t, "loose/1.png").At(1, 1))
}
