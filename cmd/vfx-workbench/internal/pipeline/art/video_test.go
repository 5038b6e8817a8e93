package art

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// bars returns frames of five bars, each 16 px wide. The last tells which frame it is.
func bars(n int, alpha bool) (frames []image.Image) {
	for i := range n {
		m, count := image.NewNRGBA(image.Rect(0, 0, 80, 32)), uint8(20+i*200/n)
		colors := []color.NRGBA{{230, 30, 20, 255}, {20, 200, 60, 128}, {0, 0, 0, 0}, {255, 255, 255, 255}, {count, count, count, 255}}
		for x := range 80 {
			c := colors[x/16]
			if !alpha {
				c.A = 255
			}
			for y := range 32 {
				m.SetNRGBA(x, y, c)
			}
		}
		frames = append(frames, m)
	}
	return frames
}

func open(t *testing.T, files ...string) *Sequence {
	t.Helper()
	s, err := Open(t.Context(), files, "")
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func frameOf(t *testing.T, s *Sequence, i int) texel.Image {
	t.Helper()
	m, err := s.Frame(t.Context(), i)
	require.NoError(t, err)
	return m
}

// firstFailure opens files and reads all their frames.
func firstFailure(t *testing.T, files ...string) error {
	s, err := Open(t.Context(), files, "")
	if err != nil {
		return err
	}
	defer s.Close()
	return parallel.Each(t.Context(), len(s.Sizes), func(i int) error {
		_, err := s.Frame(t.Context(), i)
		return err
	})
}

func assertBars(t *testing.T, want []image.Image, s *Sequence, tolerance float64) {
	t.Helper()
	require.Len(t, s.Sizes, len(want))
	for i := range want {
		m := frameOf(t, s, i)
		require.Equal(t, want[i].Bounds().Size(), image.Pt(m.Width, m.Height))
		for x := 8; x < m.Width; x += 16 {
			c := want[i].At(x, 16).(color.NRGBA)
			require.InDeltaSlice(t, []byte{c.R, c.G, c.B, c.A}, m.Row(16, x, x+1), tolerance, "frame %d at %d: %v", i, x, m.Row(16, x, x+1))
		}
	}
}

func TestVideoKeepsFramesColoursAlphaAndRate(t *testing.T) {
	t.Parallel()
	const bt709 = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
	for _, c := range []struct {
		file, rate, options string
		fps, tolerance      float64
		alpha               bool
	}{
		{"prores.mov", "24000/1001", bt709 + "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le", 24000.0 / 1001, 1, true},
		{"rle.mov", "24", "-c:v qtrle", 24, 0, true},
		{"png.mov", "25", "-c:v png -video_track_timescale 25", 25, 0, true},
		{"vp9.webm", "30000/1001", "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p", 30000.0 / 1001, 2, true},
		{"vp8.webm", "24", "-c:v libvpx -crf 4 -b:v 5M -auto-alt-ref 0 -pix_fmt yuva420p", 24, 3, true},
		{"709.mp4", "60", bt709 + "-crf 4 -pix_fmt yuv420p", 60, 3, false},
		{"full.mp4", "30000/1001", "-crf 4 -pix_fmt yuvj420p", 30000.0 / 1001, 3, false},
		{"deep.mp4", "12.5", bt709 + "-crf 4 -pix_fmt yuv420p10le", 12.5, 2, false},
		{"moving.png", "30", "-f apng", 30, 0, true},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			file, want := filepath.Join(t.TempDir(), c.file), bars(14, c.alpha)
			want[5], want[6], want[13] = want[4], want[4], want[12] // a held picture is still so many frames
			fixture.Video(t, file, want, c.rate, c.options)
			s := open(t, file)
			assertBars(t, want, s, c.tolerance)
			assert.InDeltaSlice(t, slices.Repeat([]float64{1000 / c.fps}, 14), s.Durations, 1e-9)
			// These two decide whether a frame can be trimmed, and whether it is opaque on black.
			m := frameOf(t, s, 0)
			assert.Equal(t, fixture.Pixels(want[0])[4*40+3], m.Row(16, 40, 41)[3])
			assert.EqualValues(t, 255, m.Row(16, 56, 57)[3])
		})
	}
}

func TestUnevenTimingBecomesDurations(t *testing.T) {
	t.Parallel()
	for file, options := range map[string]string{"a.mp4": "-crf 4 -bf 0", "a.webm": "-lossless 1 -pix_fmt yuv420p", "a.apng": "-final_delay 0.04"} {
		file, want := filepath.Join(t.TempDir(), file), bars(4, false)
		passthrough := "-vsync"
		if help := fixture.FFmpeg(t, nil, "-h", "long"); bytes.Contains(help, []byte("-fps_mode")) {
			passthrough = "-fps_mode"
		}
		fixture.Video(t, file, want, "25", "-vf setpts=N*N "+passthrough+" passthrough "+options)
		s := open(t, file)
		assertBars(t, want, s, 3)
		assert.Equal(t, []float64{40, 120, 200}, s.Durations[:3], file)
	}
}

func TestVideoIsTrimmedTurnedAndStretchedAsAPlayerShowsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	want := bars(10, false)
	fixture.Video(t, "whole.mp4", want, "10", "-crf 4")
	fixture.FFmpeg(t, nil, "-ss", "0.3", "-i", "whole.mp4", "-c", "copy", "trimmed.mp4")
	s := open(t, "trimmed.mp4")
	assertBars(t, want[3:], s, 3)
	assert.Equal(t, slices.Repeat([]float64{100}, 7), s.Durations)

	data, err := os.ReadFile("whole.mp4")
	require.NoError(t, err)
	matrix := data[bytes.Index(data, []byte("tkhd"))+44:]
	copy(matrix, "\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\xff\xff\x00\x00\x00\x00\x00\x00") // a quarter turn clockwise
	require.NoError(t, os.WriteFile("turned.mp4", data, 0o666))
	m := frameOf(t, open(t, "turned.mp4"), 0)
	require.Equal(t, image.Pt(32, 80), image.Pt(m.Width, m.Height))
	assert.InDeltaSlice(t, []byte{230, 30, 20, 255}, m.Row(8, 16, 17), 3)

	fixture.Video(t, "wide.mp4", want[:1], "10", "-vf setsar=2")
	s = open(t, "wide.mp4")
	assert.Equal(t, []image.Point{{160, 32}}, s.Sizes)
	assert.Nil(t, s.Durations, "one frame has no timing")
}

// countRuns puts a wrapper around ffmpeg, and returns how to count its starts.
func countRuns(t *testing.T) func() int {
	fixture.NeedFFmpeg(t)
	if runtime.GOOS == "windows" {
		t.Skip("the wrapper is a shell script")
	}
	program, _ := exec.LookPath("ffmpeg")
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\necho >>'%s/runs'\nexec '%s' \"$@\"\n", bin, program)
	require.NoError(t, os.WriteFile(filepath.Join(bin, "ffmpeg"), []byte(script), 0o700))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	return func() int {
		lines, _ := os.ReadFile(filepath.Join(bin, "runs"))
		return len(lines)
	}
}

func TestVideoIsDecodedOnceForAnyOrderOfReading(t *testing.T) {
	t.Chdir(t.TempDir())
	want := bars(100, true)
	fixture.Video(t, "-i concat:a|b %d.mov", want, "30", "-c:v qtrle")
	runs, scratch := countRuns(t), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	s := open(t, "-i concat:a|b %d.mov")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.Frame(cancelled, 50)
	require.ErrorIs(t, err, context.Canceled)
	order := slices.Concat(rand.Perm(20), rand.Perm(100), rand.Perm(100))
	require.NoError(t, parallel.Each(t.Context(), len(order), func(i int) error {
		m, err := s.Frame(t.Context(), order[i])
		assert.True(t, bytes.Equal(fixture.Pixels(want[order[i]]), m.Pix), "frame %d", order[i])
		return err
	}))
	assert.Equal(t, 1, runs())

	s.Relight(imagefile.Light{Exposure: -1})
	frameOf(t, s, 0) // and ffmpeg waits with the rest, until it is closed
	s.Close()
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
	_, err = s.Frame(t.Context(), 0)
	assert.ErrorIs(t, err, errClosed)
}

func TestBadVideoIsOneLineThatNamesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	var noise []image.Image
	for i := range 12 {
		noise = append(noise, fixture.Noise(64, 64, uint64(i)))
	}
	read := func(file, options string) []byte {
		fixture.Video(t, file, noise, "30", options)
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		return data
	}
	mp4, webm, apng := read("good.mp4", "-movflags faststart"), read("good.webm", "-c:v libvpx -pix_fmt yuv420p"), read("good.apng", "")
	scratched := slices.Clone(mp4)
	copy(scratched[len(mp4)/2:], bytes.Repeat([]byte{0xff}, len(mp4)/4))
	fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "sine=d=0.1", "sound.mp4")
	fixture.Video(t, "long.mov", []image.Image{image.NewNRGBA(image.Rect(0, 0, limits.ImageSide+2, 2))}, "30", "-c:v png")
	vast := read("vast.mov", "-c:v qtrle")
	copy(vast[bytes.LastIndex(vast, []byte("rle "))+28:], "\x23\x28\x23\x28")
	for file, c := range map[string]struct {
		data []byte
		want string
	}{
		"short.mp4":     {mp4[:len(mp4)*2/3], "copy the file again"},
		"headless.mp4":  {mp4[:40], "again"},
		"scratched.mp4": {scratched, "copy the file again"},
		"short.webm":    {webm[:len(webm)*2/3], "copy the file again"},
		"short.apng":    {apng[:len(apng)*2/3], "again"},
		"empty.mov":     {[]byte{}, "is not a MOV, MP4 or WebM"},
		"list.mp4":      {[]byte("ffconcat version 1.0\nfile good.mp4\n"), "is not a MOV, MP4 or WebM"},
		"hidden.mp4":    {[]byte("#EXTfree\n#EXTM3U\n#EXTINF:1,\ngood.mp4\n#EXT-X-ENDLIST\n"), "copy the file again"},
		"sound.mp4":     {nil, "no frame of video"},
		"vast.mov":      {vast, "9000x9000 px, but may have"},
		"long.mov":      {nil, "16386x2 px"},
	} {
		if c.data != nil {
			require.NoError(t, os.WriteFile(file, c.data, 0o666))
		}
		err := firstFailure(t, file)
		if assert.ErrorContains(t, err, c.want, file) {
			assert.Regexp(t, `^`+file+`[^\n@]*$`, err.Error())
		}
	}
	assert.ErrorContains(t, firstFailure(t, "good.mp4", "good.webm"), "one of 2 videos")

	s := open(t, "good.mp4")
	require.NoError(t, os.WriteFile("good.mp4", mp4[:100], 0o666))
	_, err := s.Frame(t.Context(), 0)
	assert.ErrorContains(t, err, "good.mp4 changed while")

	require.NoError(t, os.WriteFile("a.exr", fixture.FlatEXR(2, 2, 1, 1, 1).Bytes(), 0o666))
	t.Setenv("PATH", t.TempDir())
	for _, file := range []string{"good.webm", "good.apng", "a.exr"} {
		assert.ErrorIs(t, firstFailure(t, file), ffmpeg.ErrMissing, file)
	}
}
