// Package ffmpeg reads video, animated PNG and EXR, and writes video, by running
// ffmpeg and ffprobe. It keeps to options that mean the same in old and new versions.
//
// The container is always stated, never probed. So a playlist that is named as a
// video cannot make ffmpeg open other files or the network.
package ffmpeg

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/outside"
)

// ErrMissing means that ffmpeg is not installed.
var ErrMissing = errors.New("video, EXR and animated PNG need ffmpeg" + howToInstall())

func howToInstall() string {
	if runtime.GOOS == "js" {
		return ", which a browser cannot run; use the command line, or PNG frames"
	}
	return ` and its ffprobe on the PATH; run "apt install ffmpeg" on Debian or Ubuntu, ` +
		`"brew install ffmpeg" on macOS, or "winget install ffmpeg" on Windows`
}

var (
	converter = outside.Program{Name: "ffmpeg", Missing: ErrMissing}
	prober    = outside.Program{Name: "ffprobe", Missing: ErrMissing}
)

// Check returns [ErrMissing] unless ffmpeg is on the PATH.
func Check() error { return converter.Check() }

// run runs a program while read takes its output, if there is any to take.
//
// After damage ffmpeg often logs an error, makes up the pixels and exits with 0. So
// whatever it logs as an error is a failure, and ends the run.
func run(ctx context.Context, p outside.Program, args []string, input io.Reader, read func(io.Reader) error) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := p.Command(running, append([]string{"-hide_banner", "-loglevel", "error"}, args...)...)
	log := &errorLog{stop: stop}
	cmd.Stdin, cmd.Stderr = input, log
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return p.Outcome(ctx, err, "")
	}
	defer context.AfterFunc(running, func() { output.Close() })() // a wrapper script's children may hold it open
	var readErr error
	if read != nil {
		readErr = read(output)
	}
	ended := errors.Is(readErr, io.EOF) || errors.Is(readErr, io.ErrUnexpectedEOF)
	if readErr != nil && !ended {
		stop()
	}
	err = cmd.Wait()
	switch reason := log.reason(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case reason != "":
		return fmt.Errorf("%s failed: %s", p.Name, reason)
	case ended && err == nil:
		return fmt.Errorf("%s failed: its output ended early", p.Name)
	case readErr != nil && !ended:
		return readErr
	}
	return p.Outcome(ctx, err, "")
}

// errorLog keeps the first line that a program prints, and then stops it.
type errorLog struct {
	stop func()
	text []byte
}

func (l *errorLog) Write(p []byte) (int, error) {
	const most = 4096
	l.text = append(l.text, p[:min(len(p), most-len(l.text))]...)
	if bytes.Contains(bytes.TrimLeft(l.text, "\r\n"), []byte("\n")) {
		l.stop()
	}
	return len(p), nil
}

// speaker matches how ffmpeg starts a line: "[mov,mp4 @ 0x55d0] ", or its input's address.
var speaker = regexp.MustCompile(`^(\[[^\]]* @ [0-9a-fA-Fx]+\] *)+|^(file|pipe):.*: `)

// reason is for after the program has been waited for, when nothing more is written.
func (l *errorLog) reason() string {
	return strings.TrimSuffix(outside.FirstLine(speaker.ReplaceAllString(string(l.text), "")), ".")
}

// report is what ffprobe prints. It has only the entries that were asked for.
type report struct {
	Streams []stream
	Packets []packet
	Frames  []struct {
		Start int64 `json:"best_effort_timestamp"`
	}
}

// stream returns the first, or a zero one.
func (r report) stream() stream { return append(r.Streams, stream{})[0] }

// probe runs ffprobe on the first video stream that is no cover picture.
func probe(ctx context.Context, input io.Reader, args ...string) (r report, err error) {
	args = append([]string{"-select_streams", "V:0", "-of", "json"}, args...)
	err = run(ctx, prober, args, input, func(output io.Reader) error {
		text, err := io.ReadAll(output)
		if err == nil && json.Unmarshal(text, &r) != nil {
			return io.ErrUnexpectedEOF
		}
		return err
	})
	return r, unreadable(err)
}
