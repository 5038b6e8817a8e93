// Package art puts source files in sequence: a folder of frames, a GIF or a video becomes
// the frames of one effect. Every error names its file.
package art

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"sync/atomic"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/exr"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/spool"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

var limits = atlasformat.Limits{}.WithDefaults()

// Sequence is the frames of one effect. Files are decoded only when
// asked for, so a long export of large frames need not fit in memory.
type Sequence struct {
	Files     []string
	Sizes     []image.Point // of each frame
	Durations []float64     // milliseconds for each frame; nil unless the art is timed
	Hash      string        // as [Hash] gives it

	// Space and Alpha are what the files hold, going by their kind and their headers.
	Space imagefile.Space
	Alpha atlasformat.Alpha

	decoded   []texel.Image
	animation *imagefile.AnimatedGIF
	video     *ffmpeg.Video
	videoFile fs.FileInfo
	data      [][]byte // nil for a file that has to be read again
	sums      [][sha256.Size]byte
	traits    []imagefile.Traits
	hasAlpha  bool // some file says so

	light  imagefile.Light
	seen   []imagefile.Brightness // of each frame that has been made in that light
	stream *stream                // the frames in that light, if ffmpeg decodes them
}

// keptBytes is how much of its files a Sequence holds on to.
const keptBytes = 256 << 20

// Open reads files that [List] gave: a frame from each, or all those of a lone GIF,
// animated PNG or video. The layer is as [Choose] takes it. The caller closes the sequence.
func Open(ctx context.Context, files []string, layer string) (*Sequence, error) {
	files, layer, err := Choose(files, layer)
	if err != nil {
		return nil, err
	}
	n := len(files)
	s := &Sequence{
		Files: files, Sizes: make([]image.Point, n), data: make([][]byte, n), traits: make([]imagefile.Traits, n),
		light: imagefile.Light{Layer: layer},
	}
	if i := slices.IndexFunc(files, imagefile.IsVideo); i >= 0 && n > 1 {
		return nil, fmt.Errorf("%s is one of %d videos; give the one that you want", files[i], n)
	}
	var total atomic.Int64
	err = s.scan(ctx, func(i int, data []byte) (err error) {
		// An EXR is decoded only once, and then its frame is kept.
		if !exr.Is(data) && total.Add(int64(len(data))) <= keptBytes || n == 1 {
			s.data[i] = data
		}
		if imagefile.IsVideo(files[i]) {
			return nil
		}
		s.Sizes[i], s.traits[i], err = imagefile.Inspect(files[i], data, layer)
		return err
	})
	if err == nil && n == 1 {
		err = s.openAnimation(ctx)
	}
	if err == nil {
		err = s.settleTraits()
	}
	if err != nil {
		return nil, err
	}
	s.Relight(imagefile.Light{})
	return s, nil
}

// openAnimation takes the frames of the sequence's one file, if it has several.
func (s *Sequence) openAnimation(ctx context.Context) (err error) {
	switch file, data := s.Files[0], s.data[0]; {
	case imagefile.IsVideo(file):
		return s.openVideo(ctx, containerOf(data))
	case imagefile.Animated(bytes.NewReader(data)):
		if err := imagefile.CheckAPNG(data); err != nil {
			return advice.Errorf("%s: %w", file, err)
		}
		return s.openVideo(ctx, ffmpeg.APNG)
	case imagefile.CountGIFFrames(data) > 1:
		if s.animation, err = imagefile.OpenGIF(s.Sizes[0], data); err != nil {
			return advice.Errorf("%s: %w", file, err)
		}
		s.Durations = slices.Clone(s.animation.Durations)
		s.Sizes = slices.Repeat(s.Sizes, len(s.Durations))
	}
	return nil
}

// settleTraits refuses files that cannot be frames of one clip.
func (s *Sequence) settleTraits() error {
	linear := slices.IndexFunc(s.traits, func(t imagefile.Traits) bool { return t.EXR != nil })
	other := slices.IndexFunc(s.traits, func(t imagefile.Traits) bool { return t.EXR == nil })
	multiplied := slices.IndexFunc(s.traits, func(t imagefile.Traits) bool { return t.Alpha == atlasformat.Premultiplied })
	straight := slices.IndexFunc(s.traits, func(t imagefile.Traits) bool { return t.Alpha == atlasformat.Straight })
	switch {
	case linear >= 0 && other >= 0:
		return fmt.Errorf("%s is an EXR, but %s is not; give frames of one kind", s.Files[linear], s.Files[other])
	case multiplied >= 0 && straight >= 0:
		return fmt.Errorf("%s is premultiplied, but %s is not; export all the frames alike", s.Files[multiplied], s.Files[straight])
	}
	s.Space, s.Alpha, s.hasAlpha = imagefile.SRGB, atlasformat.Straight, straight >= 0
	if multiplied >= 0 {
		s.Alpha = atlasformat.Premultiplied
	}
	if linear < 0 {
		return nil
	}
	if i := slices.IndexFunc(s.traits, func(t imagefile.Traits) bool { return t.EXR.Layer != s.traits[0].EXR.Layer }); i >= 0 {
		return fmt.Errorf("the picture in %s is the layer %q, but in %s it is %q; export all the frames alike",
			s.Files[0], s.traits[0].EXR.Layer, s.Files[i], s.traits[i].EXR.Layer)
	}
	s.Space = imagefile.Linear
	var pixels int64
	for _, size := range s.Sizes {
		pixels += int64(size.X) * int64(size.Y)
	}
	if 4*pixels > spool.MostBytes {
		return fmt.Errorf("the %d frames from %s on are over the limit of %d GiB; give fewer, or export them smaller",
			len(s.Files), s.Files[0], spool.MostBytes>>30)
	}
	return nil
}

// Profile returns the first file whose colours an image editor would convert, if there is one.
func (s *Sequence) Profile() (file string, space imagefile.Profile) {
	for i, t := range s.traits {
		if t.Profile.Foreign != "" {
			return s.Files[i], t.Profile
		}
	}
	return "", space
}

// Relight has the frames come in another light from now on. None may be being read meanwhile.
func (s *Sequence) Relight(light imagefile.Light) {
	s.Close()
	light.Layer = s.light.Layer
	s.light, s.seen = light, make([]imagefile.Brightness, len(s.Sizes))
	if s.video != nil {
		s.stream = newStream([]run{s.videoRun()})
	} else if s.Space == imagefile.Linear {
		s.stream = newStream(s.exrRuns())
	}
}

func (s *Sequence) lightOf(frame int) imagefile.Light {
	light := s.light
	light.Seen = &s.seen[frame]
	return light
}

// Peak returns the one that some frames ask for.
func (s *Sequence) Peak(ctx context.Context, first, end int) (peak imagefile.Peak, err error) {
	err = parallel.Each(ctx, end-first, func(i int) error {
		_, err := s.Frame(ctx, first+i)
		return err
	})
	for i := first; i < end; i++ {
		peak = max(peak, s.seen[i].Peak())
	}
	return peak, err
}

// Close stops any decoding, and removes its temporary file.
func (s *Sequence) Close() {
	if s.stream != nil {
		s.stream.close()
	}
}

// FromImages returns frames that came from no file.
func FromImages(frames []texel.Image) *Sequence {
	s := &Sequence{decoded: frames, Space: imagefile.SRGB, Alpha: atlasformat.Straight}
	for _, m := range frames {
		s.Sizes = append(s.Sizes, image.Pt(m.Width, m.Height))
	}
	return s
}

// Hash returns a digest of the files' contents and order. Their names play no part.
func Hash(ctx context.Context, files []string) (string, error) {
	s := &Sequence{Files: files}
	err := s.scan(ctx, func(int, []byte) error { return nil })
	return s.Hash, err
}

// scan passes each file's bytes to visit, but of a video only the first.
func (s *Sequence) scan(ctx context.Context, visit func(i int, data []byte) error) error {
	s.sums = make([][sha256.Size]byte, len(s.Files))
	err := parallel.Each(ctx, len(s.Files), func(i int) error {
		var data []byte
		var err error
		if imagefile.IsVideo(s.Files[i]) {
			s.sums[i], data, err = scanVideo(ctx, s.Files[i])
		} else if data, err = readFile(s.Files[i]); err == nil {
			s.sums[i] = sha256.Sum256(data)
		}
		if err != nil {
			return err
		}
		return visit(i, data)
	})
	all := sha256.New()
	for _, sum := range s.sums {
		all.Write(sum[:])
	}
	s.Hash = hex.EncodeToString(all.Sum(nil))
	return err
}

// Frame returns frame i, which the caller must not change. It is safe for concurrent use.
func (s *Sequence) Frame(ctx context.Context, i int) (m texel.Image, err error) {
	switch {
	case s.decoded != nil:
		return s.decoded[i], nil
	case s.stream != nil:
		return s.stream.frame(ctx, i)
	case s.animation != nil:
		if m, err = s.animation.Frame(ctx, i, s.lightOf(i)); err != nil {
			return m, advice.Errorf("%s: %w", s.Files[0], err)
		}
		return m, nil
	}
	data, err := s.fileData(i)
	if err != nil {
		return m, err
	}
	m, err = imagefile.DecodeIn(ctx, s.Files[i], data, s.lightOf(i))
	for at := 3; s.traits[i].MaybeClear && s.hasAlpha && at < len(m.Pix); at += 4 {
		m.Pix[at] = 0
	}
	return m, err
}

func (s *Sequence) fileData(i int) ([]byte, error) {
	if s.data[i] != nil {
		return s.data[i], nil
	}
	data, err := readFile(s.Files[i])
	if err == nil && sha256.Sum256(data) != s.sums[i] {
		return nil, changed(s.Files[i])
	}
	return data, err
}

func changed(file string) error {
	return fmt.Errorf("%s changed while it was being read; try again when the export is over", file)
}

func readFile(file string) ([]byte, error) {
	data, err := guarded.Image.File(file)
	return data, missing(file, err)
}

func missing(file string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return advice.Errorf("%s: %w; check the path", file, fs.ErrNotExist)
	}
	return err
}
